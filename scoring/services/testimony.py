"""What has been said about several games at once, leaving out whatever a clearing wiped away."""

from collections import defaultdict
from uuid import UUID

from django.db.models import QuerySet

from scoring.models import Report


def reports_by_game(reports: QuerySet[Report]) -> defaultdict[UUID, list[Report]]:
    """Each game's reports of a finished score since it was last cleared, oldest first."""
    found: defaultdict[UUID, list[Report]] = defaultdict(list)
    for report in reports.order_by("pk"):
        if report.kind == Report.Kind.CLEARING:
            found[report.game_id].clear()
        elif report.score and report.score.finished:
            found[report.game_id].append(report)
    return found
