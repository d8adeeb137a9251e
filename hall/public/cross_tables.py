"""A pool as a grid of who scored what against whom."""

from dataclasses import dataclass

from scoring.engine.standings import Standing
from scoring.services.games import games_in
from scoring.services.sides import GameSide, sides_by_entrant
from scoring.services.standings import PoolStandings
from seeding.formats.engine.sizes import pool_name
from tournaments.models import Entrant, Pool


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


def cross_table_of(table: PoolStandings) -> CrossTable:
    """In the order of the standings."""
    played = sides_by_entrant(games_in(table.pool.stage, pool=table.pool))
    # Rows are lettered as pools are.
    rows = {pool_name(index): row for index, row in enumerate(table.rows)}

    def square(row: Standing[Entrant], letter: str) -> Square:
        other = rows[letter]
        return Square(
            letter, [line for line in played[row.id] if other.entrant in line.opponents], other is row
        )

    return CrossTable(
        table.pool,
        [CrossRow(own, row, [square(row, letter) for letter in rows]) for own, row in rows.items()],
    )
