"""A throwaway installation with a tournament in play."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from drills.scorers import Scorers
from tests.harness.hosted import Postgres, Redis, Worker
from tests.harness.processes import TWENTIES, Server, call_inside, wait_for

ENTRANTS = 400


class DrillFailed(Exception):
    pass


def require(condition: object, failure: str) -> None:
    if not condition:
        raise DrillFailed(failure)


@dataclass
class Scene:
    web: Server
    scorers: Scorers
    env: dict[str, str]
    plan: dict[str, Any]
    job: str = ""
    drawn: bool = False

    def start_draw(self) -> None:
        """Ask for the second event's draw, and return once it is under way."""
        options = {"method": "balanced", "pattern": "singles-2026", "start": "best", "seed": 1}
        with self._organiser() as browser:
            browser.get(self.plan["draw"])
            headers = {"X-CSRFToken": browser.cookies["csrftoken"]}
            self.job = browser.post(self.plan["draw"], data=options, headers=headers).headers["Location"]
            wait_for(lambda: '<progress value="0"' not in browser.get(self.job).text, "the draw to start")

    def draw_is_done(self) -> bool:
        # Remembered, because a restore forgets the job and keeps only the draw.
        with suppress(httpx.TransportError), self._organiser() as browser:
            self.drawn = self.drawn or browser.get(self.job).is_redirect
        return self.drawn

    def require_standings_to_move(self) -> None:
        with self.web.client() as phone:
            before = phone.get(self.plan["standings"]).raise_for_status().text
            wait_for(lambda: phone.get(self.plan["standings"]).raise_for_status().text != before, "standings")

    def books(self) -> dict[str, Any]:
        """Count what is stored, and require that the draw is there whole or not at all."""
        books: dict[str, Any] = call_inside("drills.books.count", env=self.env)
        require(books["seats"] in (0, ENTRANTS), f"a stage is half drawn, with {books['seats']} seats")
        return books

    def _organiser(self) -> httpx.Client:
        return self.web.client(cookies={"sessionid": self.plan["session"]})


@dataclass
class Services:
    postgres: Postgres
    redis: Redis
    worker: Worker


@contextmanager
def laptop(folder: Path, program: Sequence[object] = TWENTIES) -> Iterator[Scene]:
    with _in_play(folder, {"TWENTIES_DATA_DIR": str(folder)}, program=program) as scene:
        yield scene


@contextmanager
def server(folder: Path) -> Iterator[tuple[Scene, Services]]:
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        env = {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "SECRET_KEY": secrets.token_hex(32),
            "TWENTIES_DATA_DIR": str(folder),
        }
        worker = stack.enter_context(Worker(env))
        yield stack.enter_context(_in_play(folder, env, "--workers", "2")), Services(postgres, redis, worker)


@contextmanager
def _in_play(
    folder: Path, env: dict[str, str], *options: str, program: Sequence[object] = TWENTIES
) -> Iterator[Scene]:
    with Server(folder, *options, env=env, program=program) as web:
        plan = call_inside("drills.books.set_up", ENTRANTS, env=env)
        with Scorers(web, plan, pause=0.4) as scorers:
            scorers.wait_for_more(40)
            yield Scene(web, scorers, env, plan)
