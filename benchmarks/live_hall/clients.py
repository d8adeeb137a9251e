"""Phones and score pads, written on bare sockets so that they leave the two cores to the server."""

import asyncio
import gzip
import html
import json
import re
import time
from dataclasses import dataclass, field
from typing import Any

_PART = re.compile(r'data-live="([^"]*)" data-era="[^"]*" data-source="([^"]*)"')
_LIVE = "Twenties-Live: 1\r\n"
_CSRF_TOKEN = "b" * 32


@dataclass(frozen=True)
class Response:
    status: int
    head: bytes
    body: bytes

    @property
    def headers(self) -> list[tuple[bytes, bytes]]:
        return re.findall(rb"\r\n([^:\r]+): ([^\r]*)", self.head)

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if b"content-encoding: gzip" in self.head else self.body).decode()


class Connection:
    """One HTTP connection on loopback, opened again when the server has closed it for being idle."""

    def __init__(self, port: int) -> None:
        self.port = port
        self._open: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, line: str, headers: str = "", body: bytes = b"") -> asyncio.StreamReader:
        if self._open is None or self._open[0].at_eof():
            self.close()
            self._open = await asyncio.open_connection("127.0.0.1", self.port)
        head = f"{line} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n{headers}\r\n"
        self._open[1].write(head.encode() + body)
        return self._open[0]

    async def ask(self, line: str, headers: str = "", body: bytes = b"") -> Response:
        reused = self._open is not None
        reader = await self.send(line, headers, body)
        try:
            head = await reader.readuntil(b"\r\n\r\n")
        except (asyncio.IncompleteReadError, ConnectionError):
            if not reused:
                raise
            self.close()
            return await self.ask(line, headers, body)
        length = int(head.partition(b"content-length: ")[2].partition(b"\r")[0])
        return Response(int(head[9:12]), head, await reader.readexactly(length))

    async def get(self, address: str, headers: str = "") -> Response:
        response = await self.ask(f"GET {address}", headers)
        if response.status != 200:
            raise RuntimeError(f"{address} answered {response.status}")
        return response

    def close(self) -> None:
        if self._open:
            self._open[1].close()
        self._open = None


@dataclass
class Pad:
    """Saves one event's results."""

    port: int
    cookie: str
    event: dict[str, Any]
    #: When each result was sent, by the event's revision that it makes.
    sent_at: dict[int, float] = field(default_factory=dict)
    saved: int = 0

    async def save(self) -> float:
        """The seconds that it took. A result that is not accepted ends the benchmark."""
        body = json.dumps(self.event["reports"][self.saved]).encode()
        headers = (
            f"Cookie: {self.cookie}; csrftoken={_CSRF_TOKEN}\r\nX-CSRFToken: {_CSRF_TOKEN}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n"
        )
        self.saved += 1
        began = self.sent_at[self.event["revision"] + self.saved] = time.perf_counter()
        connection = Connection(self.port)
        response = await connection.ask(f"POST {self.event['pad']}", headers, body)
        connection.close()
        if response.status != 200 or json.loads(response.text)["outcome"] != "accepted":
            raise RuntimeError(f"A result was not saved: {response.status} {response.text[:200]}")
        return time.perf_counter() - began


class Page:
    """Does on the network what static/js/live.js does: listens, and fetches the parts that are behind."""

    def __init__(self, pad: Pad, address: str) -> None:
        self.pad, self.address = pad, address
        #: For each result, the seconds from its being sent until this page showed it.
        self.delays: list[float] = []
        self._fetching, self._stream = Connection(pad.port), Connection(pad.port)
        self._shown: dict[str, tuple[int, str]] = {}

    @property
    def revision(self) -> int:
        return self._shown[self.pad.event["key"]][0]

    async def open(self) -> None:
        text = await self._load()
        changes = text.partition('data-changes="')[2].partition('"')[0]
        line = f"GET {changes}?watch={','.join(self._shown)}"
        self._news = await self._stream.send(line, "Accept: text/event-stream\r\n")
        await self._news.readuntil(b"}}\n\n")

    async def _load(self, headers: str = "") -> str:
        text = (await self._fetching.get(self.address, headers)).text
        for pairs, source in _PART.findall(text):
            for key, revision in (pair.split(":") for pair in pairs.split()):
                self._shown[key] = int(revision), html.unescape(source) or self.address
        return text

    async def follow(self) -> None:
        while True:
            message = await self._news.readuntil(b"\n\n")
            news, before = json.loads(message.partition(b"data:")[2])["revisions"], self.revision
            while behind := [key for key, (revision, _) in self._shown.items() if news[key] > revision]:
                await self._renew(behind[0])
            now = time.perf_counter()
            self.delays += [now - self.pad.sent_at[each + 1] for each in range(before, self.revision)]

    async def _renew(self, key: str) -> None:
        if key.startswith("entrant"):
            await self._load(_LIVE)
            return
        # An event's answer states its revision in its tag, which saves unpacking it.
        shown, source = self._shown[key]
        tag = dict((await self._fetching.get(source, _LIVE)).headers)[b"etag"]
        self._shown[key] = int(tag.rstrip(b'"').rpartition(b".")[2]), source
        if self._shown[key][0] == shown:
            await asyncio.sleep(0.15)

    def close(self) -> None:
        self._fetching.close()
        self._stream.close()
