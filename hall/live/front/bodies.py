"""Taking in a whole request body before Django sees it, so that a slow sender holds no thread."""

import asyncio
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from typing import IO

from django.utils.translation import gettext as _

from hall.live.front.messages import App, Message, Receive, Reply, Scope, Send, refusal

KB = 1024
MB = 1024 * KB
IN_MEMORY = 128 * KB


@dataclass(frozen=True)
class Limits:
    #: Above what any form accepts, so that the form is the one to explain.
    body: int = 25 * MB
    #: For a file sent to an organiser's page, which may be an archive or a snapshot.
    upload: int = 512 * MB
    #: For all bodies on disk at once. Small ones, such as results, are not counted and never turned away.
    together: int = 1024 * MB
    #: A body has this many seconds, and another for each `slowest` bytes, but may never pause for longer.
    seconds: float = 20
    slowest: int = 8 * KB


class Refused(Exception):
    def __init__(self, reply: Reply) -> None:
        self.reply = reply


class Abandoned(Exception):
    """The sender hung up."""


def _too_large(limit: int) -> Refused:
    text = _("That is too large to send: the limit is %(size)s MB.") % {"size": limit // MB}
    return Refused(refusal(413, text))


class Buffered:
    """Passes a request on to `app` once all of its body has arrived."""

    def __init__(self, app: App, limits: Limits) -> None:
        self._app = app
        self._limits = limits
        self._sizes: dict[IO[bytes], int] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(IN_MEMORY) as body:
            try:
                size = await self._fill(body, scope, receive)
                await self._pass_on(body, size, scope, send)
            except Refused as refused:
                await refused.reply.send(send)
            except Abandoned:
                pass
            finally:
                self._sizes.pop(body, None)

    def _limit(self, scope: Scope, headers: dict[bytes, bytes]) -> int:
        is_upload = headers.get(b"content-type", b"").startswith(b"multipart/") and b"cookie" in headers
        return (
            self._limits.upload if is_upload and scope["path"].startswith("/manage/") else self._limits.body
        )

    async def _fill(self, body: IO[bytes], scope: Scope, receive: Receive) -> int:
        headers = dict(scope["headers"])
        limit = self._limit(scope, headers)
        if int(headers.get(b"content-length", 0)) > limit:
            raise _too_large(limit)

        clock = asyncio.get_running_loop().time
        began, size, more = clock(), 0, True
        while more:
            earned = min(began + size / self._limits.slowest, clock())
            message = await self._next_part(receive, deadline=earned + self._limits.seconds)
            part, more = message.get("body", b""), message.get("more_body", False)
            size += len(part)
            if size > limit:
                raise _too_large(limit)
            self._store(body, part, size)
        return size

    async def _next_part(self, receive: Receive, deadline: float) -> Message:
        try:
            async with asyncio.timeout_at(deadline):
                message = await receive()
        except TimeoutError:
            raise Refused(refusal(408, _("That took too long to arrive. Please send it again."))) from None
        if message["type"] == "http.disconnect":
            raise Abandoned
        return message

    def _store(self, body: IO[bytes], part: bytes, size: int) -> None:
        if size > IN_MEMORY:
            self._sizes[body] = size
            if sum(self._sizes.values()) > self._limits.together:
                raise Refused(refusal(503, _("Too many files are on their way. Please try again shortly.")))
        try:
            body.write(part)
        except OSError:
            raise Refused(refusal(507, _("There is no room on the disk for this file."))) from None

    async def _pass_on(self, body: IO[bytes], size: int, scope: Scope, send: Send) -> None:
        async def replay() -> Message:
            return {"type": "http.request", "body": body.read(IN_MEMORY), "more_body": body.tell() < size}

        body.seek(0)
        # Django reads only as much as the length says, and a chunked request states none.
        headers = [
            each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")
        ]
        await self._app({**scope, "headers": [*headers, (b"content-length", b"%d" % size)]}, replay, send)
