"""The scores of a draw that was taken back. They count again wherever a new draw has the same two meet."""

from dataclasses import dataclass, replace

from django.db.models import Q
from django.utils.translation import gettext as _

from play.day.facts import Facts
from scoring.engine.checks import ImpossibleScore, check_score
from scoring.engine.rules import standing_points
from scoring.models import Report
from scoring.services.games import reports_by_game, rules_for
from scoring.services.rulings import decide_by_policy
from scoring.services.shootouts import remove_shootout
from tournaments.line_ups import PLACES
from tournaments.models import Game, Stage
from tournaments.models.games import GameQuerySet
from tournaments.services.transactions import Actor


@dataclass(frozen=True)
class OldScores:
    returning: tuple[Game, ...] = ()
    # Those that would return only if Swiss or a bracket went on to pair the same two again.
    later: tuple[Game, ...] = ()
    # Those of two who no longer meet. They are kept, but do not count.
    set_aside: tuple[Game, ...] = ()


def old_scores(stage: Stage, drawn: Facts) -> OldScores:
    """`drawn` are the facts as they would be with the new draw."""
    if not (scored := list(_scored(stage).with_names())):
        return OldScores()
    layout = drawn.layout_of(stage)
    back = {game.stored.id for game in layout.games if game.stored}
    may_meet = [
        set(pool.drawn.entrants) for pool in layout.pools if pool.is_bracket or stage.is_paired_by_game
    ]
    waiting = [game for game in scored if game.pk not in back]
    later = [game for game in waiting if any(pool.issuperset(game.entrant_ids) for pool in may_meet)]
    return OldScores(
        tuple(game for game in scored if game.pk in back),
        tuple(later),
        tuple(game for game in waiting if game not in later),
    )


def _scored(stage: Stage) -> GameQuerySet:
    return Game.with_retired.filter(pool__stage=stage, result__isnull=False).select_related("result")


def sift_old_scores(stage: Stage, actor: Actor, *, keep: bool) -> None:
    """Before a draw is published, clear what must not come back with it. It stays in the games' history."""
    policy, earlier = replace(actor, is_policy=True), _("It was entered under an earlier draw.")
    unconfirmed = Q(outcome=Report.Outcome.WAITING, game__result=None, game__pool__stage=stage)
    concerned = Report.objects.filter(game__in=Report.objects.filter(unconfirmed).values("game"))
    waiting = [pk for pk, reports in reports_by_game(concerned).items() if reports]
    for game in Game.with_retired.filter(pk__in=waiting):
        decide_by_policy(game, policy, reason=earlier)
    for game in _scored(stage):
        if not keep:
            decide_by_policy(game, policy, reason=earlier)
        elif not _fit_to_present_rules(game, stage):
            decide_by_policy(game, policy, reason=_("The rules have changed since it was entered."))


def _fit_to_present_rules(game: Game, stage: Stage) -> bool:
    """The rules can change while no draw is published. False if they no longer allow its score."""
    result, rules = game.result, rules_for(game, stage)
    try:
        # A forfeit keeps the award that it was given, if a game can still give as much.
        award = max(result.score.points) if result.score.forfeit else None
        check_score(result.score, replace(rules, forfeit_points=award))
    except ImpossibleScore:
        return False
    if (points := standing_points(result.score, rules)) != (result.points_a, result.points_b):
        result.points_a, result.points_b = points
        result.save(update_fields=["points_a", "points_b"])
    return True


def drop_old_shootouts(stage: Stage, actor: Actor) -> None:
    """Call this once a draw has its games. Whoever has one to play has left the tie that was broken."""
    unplayed = Game.objects.without_byes().filter(pool__stage=stage, result=None)
    playing = {entrant for sides in unplayed.values_list(*PLACES) for entrant in sides if entrant}
    for shootout in stage.shootouts.filter(places__entrant__in=playing).distinct():
        remove_shootout(shootout, actor)
