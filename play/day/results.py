"""Which results call for an event's games to be worked out again. An ordinary score does not."""

from typing import Any

from django.utils.translation import gettext as _

from play.schedules.knockouts import knockouts_of
from scoring.engine.scores import Score
from tournaments.errors import Refusal
from tournaments.models import Game, Match, Stage
from tournaments.services.transactions import Change


def follow_result(game: Game, change: Change, before: Score | None, after: Score | None, **rest: Any) -> None:
    """Receives `result_changed`, so that a result and what follows from it are committed together."""
    stage = game.pool.stage
    if game.match and after is None and not game.retired and _is_held(game.match):
        raise Refusal(
            _("A later match has begun. Correct this result instead, or first clear that match’s scores.")
        )
    is_ordinary = after is not None and not after.forfeit and not (before and before.forfeit)
    decides_match = game.match_id and not (before and after and before.winner == after.winner)
    # A late result may complete an event that was declared final, or alter its record.
    is_late = stage.declared_final or stage.status == Stage.Status.FINISHED
    if not is_ordinary or decides_match or is_late:
        change.unsettle(stage.event)


def _is_held(match: Match) -> bool:
    own = (each for each in knockouts_of(match.pool.stage) if each.pool == match.pool)
    return any(state.held for each in own for state in each.matches if state.slot.key == match.key)
