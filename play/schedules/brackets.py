"""A knockout as pages draw it."""

from dataclasses import dataclass
from itertools import groupby

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from play.schedules.knockouts import Knockout, knockouts_of
from scoring.services.games import final_result, result_of
from seeding.pairing.brackets import FromMatch, Slot, Source
from seeding.pairing.knockout import MatchState
from tournaments.models import Entrant, Game, Pool, Stage


@dataclass(frozen=True)
class BracketSide:
    """One side of a match. Until the entrant is known, `awaited` says who it will be."""

    entrant: Entrant | None
    seed: int | None
    awaited: str
    # Their points in each game that has begun.
    points: list[int]
    won: bool
    # The key of the match that they won to get here, for drawing the line between the two.
    fed_by: str | None


@dataclass(frozen=True)
class BracketMatch:
    slot: Slot
    # The upper line and the lower. A game's own side A is the higher seed, which may be either.
    lines: tuple[BracketSide, ...]
    # With their results loaded.
    games: list[Game]
    winner: Entrant | None
    walkover: bool

    @property
    def next_game(self) -> Game | None:
        return None if self.winner else next((game for game in self.games if not final_result(game)), None)

    @property
    def rule(self) -> str:
        return str(capfirst(str(self.slot.rule.description)))


@dataclass(frozen=True)
class Bracket:
    pool: Pool
    # Each comes after those that feed it.
    matches: list[BracketMatch]

    @property
    def columns(self) -> list[tuple[str, list[BracketMatch]]]:
        """Each step's heading and its matches from top to bottom."""
        return [
            (heading, list(step)) for heading, step in groupby(self.matches, lambda each: each.slot.heading)
        ]

    @property
    def champion(self) -> Entrant | None:
        return next((match.winner for match in self.matches if match.slot.winner_place == 1), None)


def stage_brackets(stage: Stage) -> list[Bracket]:
    """One for each flight. The number of queries does not grow with a bracket's size."""
    return (
        [_bracket(knockout) for knockout in knockouts_of(stage)] if stage.kind == Stage.Kind.KNOCKOUT else []
    )


def awaited_from(outcome: FromMatch, names: dict[str, str]) -> str:
    """`names` are those of the bracket's matches, by key."""
    text = _("Winner of %(match)s") if outcome.won else _("Loser of %(match)s")
    return text % {"match": names[outcome.key]}


def _bracket(knockout: Knockout) -> Bracket:
    entrants: dict[int | None, Entrant] = {seat.entrant_id: seat.entrant for seat in knockout.seats}
    meetings = knockout.meetings()
    names = {meeting.slot.key: meeting.slot.name for meeting in meetings}

    def line(meeting: MatchState, side: int | None, source: Source) -> BracketSide:
        results = filter(None, map(result_of, knockout.games_of(meeting)))
        return BracketSide(
            entrants.get(side),
            knockout.seeds.index(side) + 1 if side else None,
            awaited_from(source, names) if isinstance(source, FromMatch) else "",
            [result.score.points[meeting.sides.index(side)] for result in results],
            won=side is not None and side == meeting.winner,
            fed_by=source.key if isinstance(source, FromMatch) and source.won else None,
        )

    matches = []
    for meeting in meetings:
        games = knockout.games_of(meeting)
        for game in games:
            game.side_a, game.side_b = entrants[game.side_a_id], entrants[game.side_b_id]
        lines = tuple(line(meeting, *each) for each in zip(meeting.lines, meeting.slot.sources, strict=True))
        matches.append(
            BracketMatch(meeting.slot, lines, games, entrants.get(meeting.winner), meeting.walkover)
        )
    return Bracket(knockout.pool, matches)
