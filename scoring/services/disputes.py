"""The accounts of a disputed game, to be set side by side for a ruling."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from scoring.engine.scores import Score
from scoring.models import Report
from scoring.services.games import result_of
from tournaments.models import Game


@dataclass(frozen=True)
class ClaimedScore:
    """One account of a game."""

    report: Report
    score: Score | None
    counts: bool = False


def claims_about(disputed: Collection[Game]) -> defaultdict[UUID, list[ClaimedScore]]:
    """By game, oldest first: the result that stands for now, and each report that contradicts it."""
    standing = {result.report_id: result for game in disputed if (result := result_of(game))}
    unsettled = Q(dispute__game__in=disputed, dispute__settled_by=None)
    claims = defaultdict(list)
    reports = Report.objects.filter(unsettled | Q(pk__in=standing))
    for report in reports.select_related("card__player", "card__partner"):
        result = standing.get(report.pk)
        claims[report.game_id].append(ClaimedScore(report, (result or report).score, result is not None))
    return claims
