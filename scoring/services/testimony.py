"""What has been said about an entrant's games, leaving out whatever a clearing wiped away."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from scoring.models import Report
from scoring.services.sides import GameSide


def reports_by_game(reports: QuerySet[Report]) -> defaultdict[UUID, list[Report]]:
    """Each game's reports of a finished score since it was last cleared, oldest first."""
    found: defaultdict[UUID, list[Report]] = defaultdict(list)
    for report in reports.order_by("pk"):
        if report.kind == Report.Kind.CLEARING:
            found[report.game_id].clear()
        elif report.data and report.data["finished"]:
            found[report.game_id].append(report)
    return found


@dataclass(frozen=True)
class SeenGame(GameSide):
    """A game from `with_status`, with what has been said about it."""

    reports: list[Report]
