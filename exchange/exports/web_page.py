"""Seating and results as one HTML file that needs nothing else."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils import timezone

from exchange.exports.editions import Edition
from scoring.services.sides import GameSide, sides_by_entrant
from scoring.services.standings import StageStandings
from tournaments.models import Entrant, Seat, Stage


@dataclass(frozen=True)
class _Section:
    stage: Stage
    standings: StageStandings | None
    # By name, each with their games.
    cards: list[tuple[Entrant, Seat, list[GameSide]]]


def _section(edition: Edition, stage: Stage) -> _Section:
    lines = sides_by_entrant(edition.games(stage))
    seats = sorted(edition.seats(stage), key=lambda seat: edition.name(seat.entrant_id).casefold())
    return _Section(
        stage,
        next((each for each in edition.standings if each.stage == stage), None),
        [(edition.entrants[seat.entrant_id], seat, lines[seat.entrant_id]) for seat in seats],
    )


def web_page(edition: Edition) -> bytes:
    context = {
        "event": edition.event,
        "held": edition.held,
        "results": edition.results,
        "sections": [_section(edition, stage) for stage in reversed(edition.stages)],
        "now": timezone.now(),
    }
    return render_to_string("exchange/files/web_page.html", context).encode()
