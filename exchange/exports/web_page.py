"""Seating and results as one HTML file that needs nothing else."""

from collections import defaultdict
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils import timezone

from exchange.exports.editions import Edition
from scoring.engine.scores import Score
from scoring.services.games import final_result
from scoring.services.standings import StageStandings
from tournaments.models import Entrant, Game, Seat, Stage


@dataclass(frozen=True)
class _Line:
    """One game as one of its sides sees it."""

    game: Game
    opponent: Entrant | None
    score: Score | None


@dataclass(frozen=True)
class _Section:
    stage: Stage
    standings: StageStandings | None
    # By name, each with their games.
    cards: list[tuple[Entrant, Seat, list[_Line]]]


def _section(edition: Edition, stage: Stage) -> _Section:
    lines = defaultdict(list)
    for game in edition.games(stage):
        score = result.score if (result := final_result(game)) else None
        lines[game.side_a_id].append(_Line(game, edition.entrants.get(game.side_b_id or 0), score))
        lines[game.side_b_id].append(
            _Line(game, edition.entrants.get(game.side_a_id or 0), score and score.flipped())
        )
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
