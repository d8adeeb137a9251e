"""Sheets on which the desk adds a stage up: a line for each entrant and a column for each game."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from hall.paper.blanks import USUAL_GAMES, BlankPool, Outline
from hall.public.splitting import in_parts
from scoring.services.games import games_in
from scoring.services.sides import GameSide, sides_by_entrant
from seeding.kinds import kind_of
from seeding.pairing.round_robin import PoolGame, round_robin
from tournaments.models import Entrant, Seat, Stage

GAMES_ACROSS = 13


@dataclass(frozen=True)
class TallyLine:
    position: int
    entrant: Entrant | None = None
    hint: str = ""
    #: By game number.
    games: dict[int, GameSide] = field(default_factory=dict)


@dataclass(frozen=True)
class TallySheet:
    name: str
    games: int
    lines: list[TallyLine]
    #: A round robin's games, between positions on this sheet.
    meetings: list[PoolGame] = field(default_factory=list)

    @property
    def blocks(self) -> list[tuple[Sequence[int], list[tuple[TallyLine, list[GameSide | None]]]]]:
        """As many games as fit across a sheet, and each line's cells for them."""
        return [
            (numbers, [(line, [line.games.get(number) for number in numbers]) for line in self.lines])
            for numbers in in_parts(range(1, self.games + 1), GAMES_ACROSS)
        ]

    @property
    def order_of_play(self) -> list[tuple[int, list[PoolGame]]]:
        ordered = sorted(
            self.meetings, key=lambda each: (each.number, not each.second, each.wave, each.table or 0)
        )
        return [(number, list(meetings)) for number, meetings in groupby(ordered, lambda each: each.number)]

    @property
    def in_waves(self) -> bool:
        return any(meeting.wave > 1 for meeting in self.meetings)


def tallies(stage: Stage) -> list[TallySheet]:
    """One for each pool, with the results that are in."""
    is_pools = stage.is_round_robin
    seats = Seat.objects.filter(pool__stage=stage).with_names().select_related("pool")
    pools = defaultdict(list)
    for seat in seats.order_by("pool__position", "position" if is_pools else "entrant__number"):
        pools[seat.pool].append(seat.entrant)
    played = sides_by_entrant(games_in(stage))
    sheets = []
    for pool, entrants in pools.items():
        if stage.flight(pool.position).is_bracket:
            continue
        lines = [
            TallyLine(position, each, games={line.game.number: line for line in played[each.pk]})
            for position, each in enumerate(entrants, 1)
        ]
        scheduled = max((number for line in lines for number in line.games), default=0)
        name = pool.name if len(pools) > 1 or stage.has_brackets else ""
        games = scheduled if is_pools else stage.games or scheduled
        sheets.append(TallySheet(name, games, lines, _meetings(lines) if is_pools else []))
    return sheets


def _meetings(lines: list[TallyLine]) -> list[PoolGame]:
    positions = {line.entrant: line.position for line in lines if line.entrant}
    return [
        PoolGame(
            number,
            line.position,
            positions[game.opponent] if game.opponent else None,
            game.game.table,
            game.game.wave,
        )
        for line in lines
        for number, game in line.games.items()
        if game.shoots_first or game.opponent is None or (not game.game.first_shot and game.side == "a")
    ]


def blank_tallies(outline: Outline) -> list[TallySheet]:
    """A blank round robin has the schedule that the draw will give it, so it can be keyed in afterwards."""

    def tally(pool: BlankPool) -> TallySheet:
        plan = pool.plan
        lines = [TallyLine(position, hint=hint) for position, hint in enumerate(pool.lines, 1)]
        if plan.changes_partners or plan.clubs_apart:
            return TallySheet(pool.name, kind_of(plan.kind).games_long(plan, len(lines)), lines)
        if not plan.is_round_robin:
            return TallySheet(pool.name, plan.games or USUAL_GAMES, lines)
        positions = [line.position for line in lines]
        meetings = round_robin(positions, pool.tables, games=plan.games, twice=plan.twice)
        return TallySheet(pool.name, max(meeting.number for meeting in meetings), lines, meetings)

    return [tally(pool) for pool in outline.pools if len(pool.lines) > 1 and not pool.plan.is_bracket]
