"""What has been said about an entrant's games, leaving out whatever a clearing wiped away."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet

from scoring.engine.scores import Score
from scoring.models import Report, Result
from scoring.services.games import Status, final_result, status_of
from tournaments.models import Entrant, Game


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
class SeenGame:
    """A game from `with_status`, as one of its sides sees it. Every score here has that side first."""

    game: Game
    entrant: Entrant
    reports: list[Report]

    @property
    def opponent(self) -> Entrant | None:
        return self.game.side_b if self.game.side_a_id == self.entrant.pk else self.game.side_a

    @property
    def disputed(self) -> bool:
        return status_of(self.game) == Status.DISPUTED

    @property
    def result(self) -> Score | None:
        return self.score_in(final_result(self.game))

    def score_in(self, source: Report | Result | None) -> Score | None:
        score = source.score if source else None
        return score.flipped() if score and self.game.side_b_id == self.entrant.pk else score
