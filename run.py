#!/usr/bin/env python3
"""Set Twenties up in .venv, and start it. This needs only Python 3.11 or newer.

python3 run.py [--demo] [--lan] ...    start Twenties (see: python3 run.py serve --help)
python3 run.py test [pytest options]   run the tests
python3 run.py test --postgres         run them on a throwaway PostgreSQL and Redis, with a worker
python3 run.py -m MODULE ...           a benchmark or the drills, such as -m benchmarks.live
python3 run.py bundle                  make the download for Windows, in dist/
python3 run.py COMMAND ...             any other command, such as backup (see: python3 run.py help)
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
#: What makes the download is large, and nothing else needs it.
BUNDLE_VENV = ROOT / "dist" / ".venv"
PINS = ("pyproject.toml", "constraints.txt", "bundle/requirements.txt")
PACKAGES = {
    "installed": ["-e", "."],
    "installed-for-tests": ["-e", ".[dev]"],
    "installed-for-bundle": ["-r", "bundle/requirements.txt"],
}


def succeeds(*command: str | Path) -> bool:
    try:
        return subprocess.run(command, cwd=ROOT, capture_output=True).returncode == 0
    except OSError:
        return False


def set_up(venv: Path, *needs: str) -> Path:
    """Install the pinned packages, unless they are unchanged, and return the Python that has them.

    `needs` are keys of PACKAGES, of which the last includes the others. Later starts need no internet.
    """
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pins = b"".join((ROOT / name).read_bytes() for name in PINS)
    # A .venv that has been moved with its folder must be installed again.
    fingerprint = hashlib.sha256(pins + os.fsencode(ROOT)).hexdigest()
    stamps = [venv / need for need in needs]
    if python.exists() and all(stamp.exists() and stamp.read_text() == fingerprint for stamp in stamps):
        return python

    print("Setting up Twenties. This needs the internet, and takes a minute or two.", file=sys.stderr)
    if not succeeds(python, "-m", "pip", "--version"):
        shutil.rmtree(venv, ignore_errors=True)
        if not succeeds(sys.executable, "-m", "venv", venv):
            sys.exit(f"Could not create {venv}. On Debian or Ubuntu, run: sudo apt install python3-venv")
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command = [*pip, "-c", "constraints.txt", *PACKAGES[needs[-1]]]
    done = subprocess.run(command, cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace")
    if done.returncode:
        sys.exit(f"{done.stderr}\nThe packages could not be installed. {advice_on(done.stderr)}")
    for stamp in stamps:
        stamp.write_text(fingerprint)
    return python


def advice_on(complaint: str) -> str:
    """What to do about a failure of pip, going by what it printed."""
    if "No space left" in complaint or "not enough space" in complaint:
        return "The disk is full. Free some space, and try again."
    # Cut off from its index, pip goes on to say that packages do not exist. So this comes first.
    if re.search(r"connection broken|ConnectionError|Could not fetch URL|timed out", complaint):
        return "Check the internet connection, and try again."
    if re.search(
        r"No matching distribution|ResolutionImpossible|subprocess-exited|Failed to build", complaint
    ):
        return (
            f"One of them has no ready-made build for Python {platform.python_version()} on "
            f"{sysconfig.get_platform()}. Try 64-bit Python 3.11, or on Windows use the download."
        )
    return "The cause is above."


def python_arguments(arguments: list[str]) -> list[str]:
    if arguments[:1] == ["-m"]:
        return arguments
    if arguments[:1] == ["bundle"]:
        return ["-m", *arguments]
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
    if arguments[:1] == ["bundle"]:
        python = set_up(BUNDLE_VENV, "installed-for-bundle")
        os.chdir(ROOT)
    elif arguments[:1] in (["test"], ["-m"]):
        python = set_up(VENV, "installed", "installed-for-tests")
        os.chdir(ROOT)
        # The tests start many processes, and each would compile the whole project again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    else:
        python = set_up(VENV, "installed")
    command = [str(python), *python_arguments(arguments)]
    if os.name != "nt":
        os.execv(python, command)
    # Windows cannot replace a process. The child hears Ctrl+C too, and is left to end in its own time.
    signal.signal(signal.SIGINT, lambda *details: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
