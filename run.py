#!/usr/bin/env python3
"""Set Twenties up in .venv, and start it. This needs only Python 3.11 or newer.

python3 run.py [--demo] [--lan] ...    start Twenties (see: python3 run.py serve --help)
python3 run.py test [pytest options]   run the tests
python3 run.py test --postgres         run them on a throwaway PostgreSQL and Redis, with a worker
python3 run.py -m MODULE ...           a benchmark or the drills, such as -m benchmarks.live
python3 run.py COMMAND ...             any other command, such as backup (see: python3 run.py help)
"""

from __future__ import annotations

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def succeeds(*command: str | Path, quietly: bool = False) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=quietly).returncode == 0
    except OSError:
        return False


def set_up(*, for_tests: bool) -> None:
    """Install the pinned packages, unless they are unchanged. Then a start needs no internet."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    # A .venv that has been moved with its folder must be installed again.
    fingerprint = hashlib.sha256(pins + os.fsencode(ROOT)).hexdigest()
    stamps = [VENV / "installed", *([VENV / "installed-for-tests"] if for_tests else [])]
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == fingerprint for stamp in stamps):
        return

    print("Setting up Twenties. This needs the internet, and takes a minute or two.", file=sys.stderr)
    if not succeeds(PYTHON, "-m", "pip", "--version", quietly=True):
        shutil.rmtree(VENV, ignore_errors=True)
        if not succeeds(sys.executable, "-m", "venv", VENV):
            sys.exit(f"Could not create {VENV}. On Debian or Ubuntu, run: sudo apt install python3-venv")
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if not succeeds(PYTHON, *pip, "-c", "constraints.txt", "-e", ".[dev]" if for_tests else "."):
        sys.exit("The packages could not be installed. Check the internet connection, and try again.")
    for stamp in stamps:
        stamp.write_text(fingerprint)


def python_arguments(arguments: list[str]) -> list[str]:
    if arguments[:1] == ["-m"]:
        return arguments
    if arguments[:1] != ["test"]:
        named = arguments and not arguments[0].startswith("-")
        return [str(ROOT / "manage.py"), *([] if named else ["serve"]), *arguments]
    # One more than there are cores, since a test in a browser spends part of its time waiting.
    processes = min((os.cpu_count() or 1) + 1, 6)
    options = ["-n", str(processes), "--dist", "loadgroup", *arguments[1:]]
    if "--postgres" in options:
        options.remove("--postgres")
        return ["-m", "tests.harness.on_postgres", *options]
    return ["-m", "pytest", *options]


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(
            f"Twenties needs Python 3.11 or newer, not {sys.version.split()[0]}. See python.org/downloads"
        )
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    for_tests = arguments[:1] in (["test"], ["-m"])
    set_up(for_tests=for_tests)
    if for_tests:
        os.chdir(ROOT)
        # The tests start many processes, and each would compile the whole project again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [str(PYTHON), *python_arguments(arguments)]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. The child hears Ctrl+C too, and is left to end in its own time.
    signal.signal(signal.SIGINT, lambda *details: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
