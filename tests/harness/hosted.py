"""A throwaway PostgreSQL, Redis and worker, each on loopback for the length of a `with` block."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import psycopg
import redis

from tests.harness.processes import Process, free_port

CELERY = [sys.executable, "-m", "celery", "-A", "config.celery"]


def find_program(name: str) -> str:
    # Debian keeps PostgreSQL's programs off the PATH.
    folders = [*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)), os.environ["PATH"]]
    found = shutil.which(name, path=os.pathsep.join(folders))
    if found is None:
        raise RuntimeError(f"No {name} found. On Debian: sudo apt install postgresql redis-server")
    return found


class Postgres(Process):
    def __init__(self, *, durable: bool = True) -> None:
        self.port = free_port()
        self.url = f"postgres://twenties:unused@127.0.0.1:{self.port}/postgres"
        self._folder = tempfile.mkdtemp(prefix="twenties-postgres-")
        # PostgreSQL refuses to run as root.
        self._account: dict[str, Any] = {"user": "nobody"} if os.name == "posix" and os.getuid() == 0 else {}
        command = [find_program("postgres"), "-D", self._folder, "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        options = ["-N", "200", *([] if durable else ["-F"])]
        super().__init__([*command, *options], cwd=self._folder, **self._account)

    def is_ready(self) -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(self.url, connect_timeout=2):
            return True
        return False

    def crash(self) -> None:
        """Stop at once and with no checkpoint, so that the next start has to replay the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def __enter__(self) -> Self:
        if self._account:
            shutil.chown(self._folder, **self._account)
        locale = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"
        options = ["--username=twenties", "--auth=trust", f"--locale={locale}", "--no-sync"]
        command = [find_program("initdb"), *options, self._folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self._folder, **self._account)
        return super().__enter__()

    def __exit__(self, *error: object) -> None:
        # Killed, it would leave its shared memory behind.
        self.stop()
        super().__exit__(*error)
        shutil.rmtree(self._folder)


class Redis(Process):
    def __init__(self) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", self.port, "--save", ""]
        super().__init__(command, cwd=tempfile.gettempdir())

    def is_ready(self) -> bool:
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return bool(client.ping())
        return False


class Worker(Process):
    def __init__(self, env: Mapping[str, str], *options: str) -> None:
        super().__init__([*CELERY, "worker", "--without-mingle", "--concurrency", "1", *options], env)

    def is_ready(self) -> bool:
        return " ready." in self.output

    def answers(self) -> bool:
        return (
            subprocess.run([*CELERY, "inspect", "ping"], capture_output=True, **self.options).returncode == 0
        )
