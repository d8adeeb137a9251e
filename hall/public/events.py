"""What an event's public pages have in common, read once a revision however many pages are built from it."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar, cast
from uuid import UUID

from hall.live.revisions import page_epoch
from hall.public.games import games_with_status
from play.clubs.standings import ClubStanding, club_table
from play.now.overall import overall_table
from play.now.stages import Now, order_of_play
from play.placings.results import Results, event_results
from scoring.engine.standings import Standings
from scoring.services.standings import StageStandings, stage_standings
from tournaments.line_ups import load_line_ups
from tournaments.models import Entrant, Event, Game, Pool, Stage, Tournament

MOST_KEPT = 64

Part = TypeVar("Part")


class SharedEvent:
    """Each part is read when it is first wanted. Threads share the parts, so never change one."""

    def __init__(self, event: Event, earlier: "SharedEvent | None" = None) -> None:
        self.event = event
        self._entrants: dict[int, Entrant] = earlier._entrants if earlier else {}
        self._parts: dict[Hashable, object] = {}
        self._lock = threading.RLock()

    def once(self, name: Hashable, read: Callable[[], Part]) -> Part:
        with self._lock:
            if name not in self._parts:
                self._parts[name] = read()
            return cast(Part, self._parts[name])

    @property
    def every_stage(self) -> list[Stage]:
        return self.once("stages", lambda: list(self.event.stages.all()))

    @property
    def stages(self) -> list[Stage]:
        """Those that are published, in order."""
        return [stage for stage in self.every_stage if stage.is_public]

    @property
    def ranked_stages(self) -> list[Stage]:
        """Those whose standings the public may see. A knockout has a bracket instead."""
        return [] if self.event.standings_held else [s for s in self.stages if not s.is_bracket]

    @property
    def will_have_knockout(self) -> bool:
        return any(stage.has_brackets for stage in self.every_stage)

    @property
    def knockout(self) -> Stage | None:
        return next((stage for stage in self.stages[::-1] if stage.has_brackets), None)

    @property
    def is_finished(self) -> bool:
        return bool(self.every_stage) and self.every_stage[-1].status == Stage.Status.FINISHED

    @property
    def pools(self) -> dict[int, Pool]:
        """Those of the published stages, by id."""
        return self.once("pools", lambda: {pool.pk: pool for s in self.stages for pool in s.pools.all()})

    @property
    def entrants(self) -> dict[int, Entrant]:
        """By id. The waiting list is among them."""
        return self.once("entrants", self._renew_entrants)

    def _renew_entrants(self) -> dict[int, Entrant]:
        """A result changes two of them, so the rest are those of the revision before."""
        revisions = dict(self.event.entrants.order_by().values_list("pk", "revision"))
        kept = {pk: each for pk, each in self._entrants.items() if each.revision == revisions.get(pk)}
        self._entrants = kept | self.event.entrants.order_by().in_bulk(revisions.keys() - kept.keys())
        return self._entrants

    def fill_in(self, game: Game) -> Game:
        """Give a game its pool and sides without a query. Any that are newer than this load themselves."""
        if pool := self.pools.get(game.pool_id):
            game.pool = pool
        load_line_ups(game, self.entrants)
        return game

    @property
    def results(self) -> Results:
        return self.once("results", lambda: event_results(self.event))

    @property
    def public_standings(self) -> list[StageStandings]:
        return [self.standings(stage) for stage in self.ranked_stages]

    def now(self, stage: Stage) -> Now:
        def load(ids: list[UUID]) -> Iterable[Game]:
            return map(self.fill_in, games_with_status().filter(pk__in=ids))

        return self.once(("now", stage.pk), lambda: Now(stage, order_of_play(stage), load))

    def overall(self, stage: Stage) -> Standings[Entrant] | None:
        return self.once(("overall", stage.pk), lambda: overall_table(self.standings(stage)))

    @property
    def club_stage(self) -> Stage | None:
        """The latest of club teams whose standings the public may see."""
        return next((stage for stage in self.ranked_stages[::-1] if stage.has_club_teams), None)

    def clubs(self, stage: Stage) -> list[ClubStanding]:
        return self.once(("clubs", stage.pk), lambda: club_table(self.standings(stage)))

    def standings(self, stage: Stage) -> StageStandings:
        return self.once(("standings", stage.pk), lambda: stage_standings(stage, entrants=self.entrants))


_kept: OrderedDict[tuple[str, int], SharedEvent] = OrderedDict()
_keeping = threading.Lock()


def shared_event(event: Event, epoch: str = "") -> SharedEvent:
    """At least as new as `event.revision`. Passing the current epoch saves a query."""
    key = epoch or page_epoch(), event.pk
    with _keeping:
        if key not in _kept or _kept[key].event.revision < event.revision:
            _kept[key] = SharedEvent(event, _kept.get(key))
        _kept.move_to_end(key)
        if len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)
        return _kept[key]


def shared_events(tournament: Tournament, epoch: str) -> list[SharedEvent]:
    return [shared_event(event, epoch) for event in tournament.events.all()]
