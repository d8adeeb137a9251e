"""Real Twenties processes on loopback, for tests, benchmarks and drills."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import httpx
import psutil

ROOT = Path(__file__).resolve().parents[2]
TWENTIES = [sys.executable, str(ROOT / "manage.py")]
_NOT_INHERITED = ("DJANGO_", "TWENTIES_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY")

T = TypeVar("T")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_for(condition: Callable[[], T | None], what: str, seconds: float = 60) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what}.")
        time.sleep(0.05)
    return result


def environment(extra: Mapping[str, str] | None = None) -> dict[str, str]:
    """That of a user who has configured only `extra`."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(_NOT_INHERITED)}
    return {**inherited, "TWENTIES_HOSTS": "hall.test", **(extra or {})}


def twenties(*arguments: object, env: Mapping[str, str] | None = None) -> subprocess.CompletedProcess[str]:
    """Run a command to its end."""
    command = [*TWENTIES, *map(str, arguments)]
    return subprocess.run(command, env=environment(env), capture_output=True, encoding="utf-8", timeout=120)


def call_inside(function: str, *arguments: object, env: Mapping[str, str]) -> Any:
    """Call `module.function` in a process with another installation's settings. It must return JSON."""
    module = function.rpartition(".")[0]
    code = f"import json, {module}; print(json.dumps({function}(*{arguments!r})))"
    done = twenties("shell", "--no-imports", "--command", code, env=env)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout)


class Process:
    """A program that runs for the length of a `with` block, and can be killed and started again within it."""

    def __init__(self, command: Sequence[object], env: Mapping[str, str] | None = None, **options: Any):
        self.command = [str(part) for part in command]
        self.options = {"env": environment(env), "cwd": ROOT, **options}

    def is_ready(self) -> bool:
        return True

    @property
    def output(self) -> str:
        """What it has printed since it was last started."""
        return self._log.read_text("utf-8", "replace")

    def start(self) -> None:
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options
            )
        wait_for(lambda: self.process.poll() is not None or self.is_ready(), self.command[0], 180)
        if self.process.poll() is not None:
            raise RuntimeError(f"{' '.join(self.command)} ended at once:\n{self.output}")

    def stop(self) -> None:
        """Ask it to end, as Ctrl+C would."""
        family = self._family()
        self.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        self._kill(family)

    def kill(self) -> None:
        """End it and its children without warning, as a dead battery would."""
        self._kill(self._family())

    def _family(self) -> list[psutil.Process]:
        if self.process.poll() is not None:
            return []
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def _kill(self, family: list[psutil.Process]) -> None:
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        self._scratch = tempfile.TemporaryDirectory(prefix="twenties-log-", ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name) / "output"
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error: object) -> None:
        if hasattr(self, "process"):
            self.kill()
        self._scratch.cleanup()


class Server(Process):
    """`with Server(folder, "--demo") as server:` runs `twenties serve` on a free port."""

    def __init__(
        self,
        data_dir: Path,
        *options: object,
        env: Mapping[str, str] | None = None,
        program: Sequence[object] = TWENTIES,
    ) -> None:
        self.data_dir, self.port = data_dir, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        #: The same server for Chromium, on an origin that is not a secure context.
        self.site = f"http://hall.test:{self.port}"
        fixed = ["serve", "--no-browser", "--port", self.port, "--data-dir", data_dir]
        super().__init__([*program, *fixed, *options], env, cwd=tempfile.gettempdir())

    def is_ready(self) -> bool:
        return "Press Ctrl+C" in self.output and self.is_healthy()

    def is_healthy(self) -> bool:
        with suppress(httpx.TransportError), self.client() as client:
            return client.get("/healthz").is_success
        return False

    def client(self, **options: Any) -> httpx.Client:
        return httpx.Client(base_url=self.url, timeout=30, trust_env=False, verify=False, **options)

    @property
    def link(self) -> str:
        """The path of the printed link that creates the first account, or signs in to the demo."""
        address = self.output.split("works once:")[1].split()[0]
        return httpx.URL(address).path
