"""The scores of a draw that was taken back. They count again wherever a new draw has the same game."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.services.rulings import clear_retired_result
from seeding.services.schedules.timetable import POLICY
from tournaments.models import Game, Stage
from tournaments.services.changes import Actor, Change, changing


@dataclass(frozen=True)
class OldScores:
    kept: int = 0
    returning: tuple[Game, ...] = ()

    @property
    def mostly_return(self) -> bool:
        """Whether it is much the same draw. If not, a game recurs by chance, and will be played again."""
        return 2 * len(self.returning) > self.kept


def old_scores(stage: Stage, publish: Callable[[Stage, Change], None]) -> OldScores:
    """Which would count again, found by running `publish` and taking it back."""
    scored = Game.with_retired.filter(pool__stage=stage, result__isnull=False)
    scored = scored.exclude(result__report__actor=POLICY.name)
    if not (kept := scored.count()):
        return OldScores()
    trial = Stage.objects.select_related("event__tournament").get(pk=stage.pk)
    with transaction.atomic():
        with changing(trial.event.tournament, Actor("Trial")) as change:
            publish(trial, change)
        games = scored.filter(retired=False).with_names().select_related("result", "pool__stage__event")
        returning = tuple(games)
        transaction.set_rollback(True)
    return OldScores(kept, returning)


def clear_old_scores(scores: OldScores, actor: Actor) -> None:
    """Call this before publishing. Each score stays in its game's history."""
    for game in scores.returning:
        clear_retired_result(game, actor, reason=_("It was entered under an earlier draw."))
