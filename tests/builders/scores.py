"""Reporting a result in one line."""

import uuid

from scoring.engine.scores import Round, Score
from scoring.services.reports import report_result
from tests.builders.build import ACTOR
from tournaments.models import Game

_ROUNDS = {"a": (2, 0), "=": (1, 1), "b": (0, 2)}


def rounds(winners, twenties=(0, 0), finished=True):
    """`rounds("aa=b")` is 5–3. Every round has the same `twenties`."""
    return Score.of_rounds([Round(_ROUNDS[each], twenties) for each in winners], finished=finished)


def report(game, score, twenties=(0, 0), actor=ACTOR, **options):
    """`score` is totals such as (6, 2), rounds such as "aa=b", or a Score."""
    if not isinstance(score, Score):
        score = rounds(score, twenties) if isinstance(score, str) else Score(score, twenties)
    return report_result(game, actor, score, **{"key": uuid.uuid4().hex, **options})


def correct(game, score, twenties=(0, 0), reason="Keyed wrongly"):
    standing = Game.with_retired.get(pk=game.pk).result
    return report(game, score, twenties, replaces=standing.report_id, reason=reason, may_correct=True)


def beat(pool, winner, loser, points=(6, 2), twenties=(0, 0)):
    """Report the next unplayed game between two entrants, whichever side each is on."""
    game = Game.objects.filter(pool=pool, result=None).of(winner).of(loser).first()
    return report(game, points, twenties, seen_by=winner)
