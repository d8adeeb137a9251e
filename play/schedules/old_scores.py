"""The scores of a draw that was taken back. They count again wherever a new draw has the same game."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils.translation import gettext as _

from play.schedules.timetable import POLICY
from scoring.engine.checks import ImpossibleScore, check_score
from scoring.engine.rules import standing_points
from scoring.services.games import rules_of
from scoring.services.rulings import clear_retired_result
from scoring.services.shootouts import remove_shootout
from tournaments.models import Game, Stage
from tournaments.models.games import GameQuerySet
from tournaments.services.transactions import Actor, Change, changing


@dataclass(frozen=True)
class OldScores:
    kept: int = 0
    returning: tuple[Game, ...] = ()
    # Those that would return only if Swiss or a bracket went on to pair the same two again.
    later: tuple[Game, ...] = ()

    @property
    def mostly_return(self) -> bool:
        """Whether it is much the same draw. If not, a game recurs by chance, and will be played again."""
        return 2 * len(self.returning) > self.kept


def old_scores(stage: Stage, publish: Callable[[Stage, Change], None]) -> OldScores:
    """Which would count again, found by running `publish` and taking it back."""
    scored = _scored(stage).exclude(result__report__actor=POLICY.name)
    if not (kept := scored.count()):
        return OldScores()
    trial = Stage.objects.select_related("event__tournament").get(pk=stage.pk)
    with transaction.atomic():
        with changing(trial.event.tournament, Actor("Trial")) as change:
            publish(trial, change)
        games = scored.filter(retired=False).with_names().select_related("result", "pool__stage__event")
        returning = tuple(games)
        waiting = scored.filter(retired=True)
        later: tuple[Game, ...] = ()
        if stage.kind == Stage.Kind.SWISS:
            later = tuple(waiting.filter(match=None, number__gt=1))
            # Only its first game can show whether it is the same draw.
            kept -= len(later)
        elif stage.kind == Stage.Kind.KNOCKOUT:
            later = tuple(waiting.filter(match__isnull=False))
        transaction.set_rollback(True)
    return OldScores(kept, returning, later)


def _scored(stage: Stage) -> GameQuerySet:
    return Game.with_retired.filter(pool__stage=stage, result__isnull=False)


def apply_present_rules(stage: Stage, change: Change) -> None:
    """The rules can change while no draw is published, so call this before publishing one."""
    for game in _scored(stage).select_related("result"):
        result, rules = game.result, rules_of(stage, game.race_to)
        try:
            # A forfeit keeps the award that it was given, if a game can still give as much.
            award = max(result.score.points) if result.score.forfeit else None
            check_score(result.score, replace(rules, forfeit_points=award))
        except ImpossibleScore:
            clear_retired_result(game, change.actor, reason=_("The rules have changed since it was entered."))
            continue
        if (points := standing_points(result.score, rules)) != (result.points_a, result.points_b):
            result.points_a, result.points_b = points
            result.save(update_fields=["points_a", "points_b"])


def clear_old_scores(scores: OldScores, actor: Actor) -> None:
    """Call this before publishing. Each score stays in its game's history."""
    for game in (*scores.returning, *scores.later):
        clear_retired_result(game, actor, reason=_("It was entered under an earlier draw."))


def drop_old_shootouts(stage: Stage, actor: Actor) -> None:
    """Call this once a draw has its games. Whoever has one to play has left the tie that was broken."""
    unplayed = Game.objects.without_byes().filter(pool__stage=stage, result=None)
    playing = {side for sides in unplayed.values_list("side_a", "side_b") for side in sides}
    for shootout in stage.shootouts.filter(places__entrant__in=playing).distinct():
        remove_shootout(shootout, actor)
