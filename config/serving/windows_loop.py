"""asyncio's event loop for Windows, with a listener that survives a dropped connection.

The Proactor loop closes its listening socket on any error in accepting, so one phone that hangs up at the
wrong moment shuts the whole hall out (github.com/python/cpython/issues/93821). The other loop that Windows
has stops at 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

assert sys.platform == "win32"

#: Each takes a few turns of the loop over a connection, and a whole hall may connect at once.
ACCEPTORS = 4


class Loop(asyncio.ProactorEventLoop):
    def __init__(self) -> None:
        super().__init__()
        self._acceptors: list[asyncio.Task[None]] = []
        self.set_exception_handler(_report_unless_dropped)

    def _start_serving(
        self, protocol: Callable[[], asyncio.Protocol], listener: socket.socket, *details: Any
    ) -> None:
        """Replaces asyncio's accepting. The details are for TLS, which Twenties leaves to a proxy."""
        self._acceptors += [self.create_task(self._accept(protocol, listener)) for _each in range(ACCEPTORS)]

    async def _accept(self, protocol: Callable[[], asyncio.Protocol], listener: socket.socket) -> None:
        while listener.fileno() != -1:
            try:
                accepted, _address = await self.sock_accept(listener)
                connection = _Connection(fileno=accepted.detach())
                connection.setblocking(False)
                await self.connect_accepted_socket(protocol, connection)
            except OSError:
                # The pause keeps a lasting fault, such as having no sockets left, from taking a whole core.
                await asyncio.sleep(0.001)


class _Connection(socket.socket):
    def shutdown(self, how: int, /) -> None:
        # This fails once the other end has gone, and asyncio would then never close the socket.
        with suppress(OSError):
            super().shutdown(how)


def _report_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """asyncio watches each accept from a task of its own, which would print every failure."""
    task = context.get("future")
    is_accepting = isinstance(task, asyncio.Task) and "accept" in getattr(task.get_coro(), "__name__", "")
    if not (is_accepting and isinstance(context.get("exception"), OSError)):
        loop.default_exception_handler(context)
