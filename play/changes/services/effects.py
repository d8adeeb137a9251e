"""What a change of plan would do to the games, and which games are away from their usual table."""

from collections.abc import Callable
from dataclasses import dataclass
from uuid import UUID

from django.db import transaction

from play.schedules.in_play import drawn_pools
from play.schedules.timetable import planned_games
from scoring.services.games import result_of
from tournaments.models import Event, Game, Stage
from tournaments.services.schedule import game_identity


@dataclass(frozen=True)
class Moved:
    """A game that is not where it was, or where it was planned."""

    game: Game
    from_table: int | None


@dataclass(frozen=True)
class ScheduleEffect:
    """What a change does to an event's games."""

    added: list[Game]
    moved: list[Moved]
    forfeited: list[Game]
    called_off: list[Game]

    def __bool__(self) -> bool:
        return any((self.added, self.moved, self.forfeited, self.called_off))

    @property
    def scores_set_aside(self) -> int:
        return sum(result_of(game) is not None for game in self.called_off)

    @property
    def waits(self) -> bool:
        """Whether any game now has to wait for a board."""
        return any(game.wave > 1 for game in [*self.added, *(each.game for each in self.moved)])


def preview(event: Event, action: Callable[[], object]) -> ScheduleEffect:
    """Run `action` and take it back, so that the preview cannot differ from the real thing."""
    with transaction.atomic():
        before = _games(event)
        action()
        after = _games(event)
        transaction.set_rollback(True)
    kept = [(before[key], game) for key, game in after.items() if key in before]
    return ScheduleEffect(
        added=[game for key, game in after.items() if key not in before],
        moved=[
            Moved(new, old.table)
            for old, new in kept
            if new.table and not new.is_bye and (old.table, old.wave) != (new.table, new.wave)
        ],
        forfeited=[new for old, new in kept if result_of(new) and not result_of(old)],
        called_off=[game for key, game in before.items() if key not in after and not game.is_bye],
    )


def detours(stage: Stage) -> list[Moved]:
    """The unplayed games that people would not find by moving on as usual."""
    pools = drawn_pools(stage)
    planned = {game_identity(each): each for pool in pools for each in planned_games(pool)}
    games = Game.objects.without_byes().with_names().filter(pool__in=pools, match=None, result=None)
    return [
        Moved(game, plan.table)
        for game in games
        if (plan := planned.get(game_identity(game)))
        and plan.table
        and (plan.table, plan.wave) != (game.table, game.wave)
    ]


def _games(event: Event) -> dict[UUID, Game]:
    games = Game.objects.with_names().filter(pool__stage__event=event).select_related("result", "match")
    return {game.pk: game for game in games}
