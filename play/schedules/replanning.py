"""Carrying a change of plan through to the games."""

from play.schedules.in_play import drawn_pools
from play.schedules.knockouts import update_bracket
from play.schedules.timetable import rearrange
from seeding.formats.services.stages import set_cuts
from tournaments.models import Stage
from tournaments.services.transactions import Change


def replan(stage: Stage, change: Change, *, from_game: int = 1) -> None:
    """Work a stage's unplayed games out again, after a change to who is there or to the tables."""
    for pool in drawn_pools(stage):
        if stage.kind == Stage.Kind.KNOCKOUT:
            update_bracket(pool, change)
        else:
            rearrange(pool, from_game=from_game)
    set_cuts(stage)


def resume(stage: Stage, change: Change) -> None:
    """Put a finished stage back in play. Tables may have closed, and people left, since it ended."""
    stage.status = Stage.Status.PUBLISHED
    stage.save(update_fields=["status"])
    if not stage.locked:
        replan(stage, change)
