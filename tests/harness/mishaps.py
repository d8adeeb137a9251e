"""Things that happen to a laptop, for tests and drills."""

import os
import socket
import stat
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.harness.processes import TWENTIES, wait_for

_IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
#: The command, bound by files' permissions even when the tests are run by root.
WITHOUT_PRIVILEGES = [*(["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * _IS_ROOT), *TWENTIES]


@contextmanager
def read_only(folder: Path) -> Iterator[None]:
    def set_mode(path: Path, writable: bool) -> bool:
        try:
            mode = path.stat().st_mode
            if bool(mode & stat.S_IWUSR) != writable:
                path.chmod(mode | stat.S_IWUSR if writable else mode & ~0o222)
        except FileNotFoundError:
            # A running server makes and removes files.
            pass
        except PermissionError:
            # Windows refuses while SQLite holds a file. Its shared memory may be held for long.
            return not writable and path.name.endswith("-shm")
        return True

    def set_writable(writable: bool) -> None:
        for path in [folder, *folder.rglob("*")]:
            wait_for(partial(set_mode, path, writable), f"{path.name} to be free")

    set_writable(False)
    try:
        yield
    finally:
        set_writable(True)


def drop_connections(port: int, count: int) -> None:
    """Connect and reset at once, as phones do at the edge of the wifi. Some get part of a request out."""
    linger_for_no_time = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    sent = (b"", b"", b"GET /healthz HT", b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    for number in range(count):
        with socket.create_connection(("127.0.0.1", port), timeout=30) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger_for_no_time)
            phone.sendall(sent[number % len(sent)])
