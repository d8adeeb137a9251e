"""Building a public answer once, however many ask for it."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass

from hall.live.front.answers import Answer, Shelf, is_stamped
from hall.live.front.messages import App, Reply, Scope, ask
from hall.live.front.watcher import Watcher

# Django is shown no other headers, so an answer cannot depend on who asked. They are part of its key,
# so each host name has passed Django's check. Accept-Language belongs here once pages follow it.
_FORWARDED = (b"host", b"x-forwarded-host", b"x-forwarded-proto")


@dataclass(frozen=True)
class Build:
    heard: int
    task: asyncio.Task[Answer | Reply]


class Sharing:
    def __init__(self, django: App, watcher: Watcher, room: int) -> None:
        self._django = django
        self._watcher = watcher
        self._shelf = Shelf(room)
        self._builds: dict[Hashable, Build] = {}

    async def answer(self, scope: Scope, headers: dict[bytes, bytes], *, static: bool) -> Answer | Reply:
        """What the public gets at this address: an `Answer`, or Django's `Reply` if it may not be kept."""
        key = (scope["scheme"], scope["path"], scope["query_string"], *map(headers.get, _FORWARDED))
        # A page that acts on news will hear of any later result too, so a burst of them needs few builds.
        heard, as_told = self._watcher.heard, b"twenties-live" in headers
        while True:
            if kept := await self._kept(key, as_told):
                return kept
            if key not in self._builds:
                task = asyncio.create_task(self._build(key, scope, static))
                self._builds[key] = Build(self._watcher.heard, task)
            build = self._builds[key]
            built = await asyncio.shield(build.task)
            # A build that began before a change will not do for a request that came after it.
            if build.heard >= heard:
                return built

    async def _kept(self, key: Hashable, as_told: bool) -> Answer | None:
        kept = self._shelf.get(key)
        if kept is None or kept.stamp is None:
            return kept
        await self._watcher.follow(kept.stamp.tournament_id)
        # A newer one may have been built meanwhile.
        kept = self._shelf.get(key)
        return kept if kept and kept.stamp and self._watcher.is_current(kept.stamp, as_told=as_told) else None

    async def _build(self, key: Hashable, scope: Scope, static: bool) -> Answer | Reply:
        try:
            reply = await ask(
                self._django, scope, [each for each in scope["headers"] if each[0] in _FORWARDED]
            )
            if reply.status != 200 or reply.header(b"set-cookie") or not (static or is_stamped(reply)):
                return reply
            answer = await asyncio.to_thread(Answer.of, reply)
            self._shelf.put(key, answer)
            if answer.stamp and not self._watcher.is_current(answer.stamp):
                # It may be ahead of the watcher, after a write by another process.
                self._watcher.nudge()
            return answer
        finally:
            del self._builds[key]
