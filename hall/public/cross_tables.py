"""A pool as a grid of who scored what against whom."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from hall.public.games import Fixture, GameSide, in_order_of_play, public_games
from scoring.engine.standings import Standing
from scoring.services.standings import PoolStandings
from tournaments.models import Entrant, Pool, Stage


@dataclass(frozen=True)
class Square:
    """One entrant's games against another. There are two in a pool that is played twice."""

    letter: str
    lines: list[GameSide]
    is_own: bool


@dataclass(frozen=True)
class CrossRow:
    #: Names their column too. A number could be taken for a rank or a score.
    letter: str
    standing: Standing[Entrant]
    squares: list[Square]


@dataclass(frozen=True)
class CrossTable:
    pool: Pool
    rows: list[CrossRow]


def _letter(index: int) -> str:
    lap, letter = divmod(index, len(ascii_uppercase))
    return (_letter(lap - 1) if lap else "") + ascii_uppercase[letter]


def cross_tables(stage: Stage, tables: Sequence[PoolStandings]) -> list[CrossTable]:
    """The grids of some pools of a published stage, in the order of their standings."""
    met: dict[tuple[int | None, int | None], list[GameSide]] = defaultdict(list)
    games = public_games().without_byes().filter(pool__in=[table.pool for table in tables])
    for game in in_order_of_play(games):
        first, second = Fixture(game, stage).lines
        met[game.side_a_id, game.side_b_id].append(first)
        met[game.side_b_id, game.side_a_id].append(second)

    def grid(table: PoolStandings) -> CrossTable:
        rows = {_letter(index): row for index, row in enumerate(table.rows)}

        def squares(row: Standing[Entrant]) -> list[Square]:
            return [Square(letter, met[row.id, other.id], other is row) for letter, other in rows.items()]

        return CrossTable(table.pool, [CrossRow(letter, row, squares(row)) for letter, row in rows.items()])

    return [grid(table) for table in tables]
