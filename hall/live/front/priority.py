"""Letting a write go ahead of public pages.

Threads take turns with Python's lock, and a write gives it up at every query. Beside two threads that
are drawing pages, a result takes many times longer than it does alone.
"""

import asyncio

from hall.live.front.messages import App, Receive, Scope, Send

#: A write that takes longer than this is no result, and pages do not wait for the rest of it.
HEAD_START = 0.1


class Priority:
    def __init__(self) -> None:
        self._writes: set[asyncio.Future[None]] = set()

    def for_writes(self, app: App) -> App:
        async def noting_writes(scope: Scope, receive: Receive, send: Send) -> None:
            if scope["method"] in ("GET", "HEAD"):
                await app(scope, receive, send)
                return
            loop = asyncio.get_running_loop()
            write = loop.create_future()
            self._writes.add(write)
            write.add_done_callback(self._writes.discard)
            loop.call_later(HEAD_START, write.cancel)
            try:
                await app(scope, receive, send)
            finally:
                write.cancel()

        return noting_writes

    def giving_way(self, app: App, threads: int) -> App:
        free = asyncio.Semaphore(threads)

        async def after_writes(scope: Scope, receive: Receive, send: Send) -> None:
            async with free:
                if self._writes:
                    await asyncio.wait(self._writes)
                await app(scope, receive, send)

        return after_writes
