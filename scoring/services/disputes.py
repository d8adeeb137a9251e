"""The accounts of a disputed game, to be set side by side for a ruling."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from uuid import UUID

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.engine.scores import Score, Twenties
from scoring.models import Report
from scoring.services.games import result_of
from tournaments.models import Game


@dataclass(frozen=True)
class ClaimedScore:
    """One account of a game."""

    report: Report
    score: Score | None
    counts: bool = False
    # The score, in as much detail as it takes to tell it from the game's other accounts.
    told: str = ""


def claims_about(disputed: Collection[Game]) -> defaultdict[UUID, list[ClaimedScore]]:
    """By game, oldest first: the result that stands for now, and each report that contradicts it."""
    standing = {result.report_id: result for game in disputed if (result := result_of(game))}
    unsettled = Q(dispute__game__in=disputed, dispute__settled_by=None)
    claims = defaultdict(list)
    reports = Report.objects.filter(unsettled | Q(pk__in=standing))
    for report in reports.select_related("card__player", "card__partner"):
        result = standing.get(report.pk)
        claims[report.game_id].append(ClaimedScore(report, (result or report).score, result is not None))
    for game in disputed:
        scores = [each.score for each in claims[game.pk] if each.score]
        claims[game.pk] = [replace(each, told=_told(game, each.score, scores)) for each in claims[game.pk]]
    return claims


def _told(game: Game, score: Score | None, accounts: list[Score]) -> str:
    if score is None:
        return ""
    alike = [each for each in accounts if each.points == score.points and not each.agrees_with(score)]
    parts = [str(score)]
    if any(each.shootout != score.shootout for each in alike):
        parts.append(_("shootout won by %(name)s") % {"name": game.side_b if score.winner else game.side_a})
    if any(each.twenties != score.twenties for each in alike):
        parts.append(_("20s %(twenties)s") % {"twenties": _dashed(score.twenties)})
    if any(_totals(each).agrees_with(_totals(score)) for each in alike):
        rounds = (f"{_dashed(each.points)} ({_dashed(each.twenties)})" for each in score.rounds)
        parts.append(_("rounds %(rounds)s") % {"rounds": ", ".join(rounds)})
    return ", ".join(parts)


def _totals(score: Score) -> Score:
    return replace(score, rounds=())


def _dashed(pair: Twenties) -> str:
    return "–".join("?" if each is None else str(each) for each in pair)
