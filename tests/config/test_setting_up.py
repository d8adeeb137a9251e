"""What run.py makes of pip's real complaints."""

import socket
import subprocess
import sys

from run import advice_on


def complaint(*options):
    pip = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "install", "--dry-run"]
    return subprocess.run([*pip, *options, "numpy==0.0.1"], capture_output=True, text=True).stderr


def test_a_missing_build_is_not_blamed_on_the_internet(tmp_path):
    assert "no ready-made build" in advice_on(complaint("--no-index", "--find-links", tmp_path))


def test_an_index_that_does_not_answer_is():
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        said = complaint("--index-url", index, "--retries", "1", "--timeout", "2")
    assert "internet connection" in advice_on(said)
