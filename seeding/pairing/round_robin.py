"""Round robins as people walk them: up one side of a row of tables and down the other."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class PoolGame:
    """Two entrants in one game of a pool. `first` shoots first, and sits out if there is no `second`."""

    number: int
    first: int
    second: int | None = None
    table: int | None = None
    wave: int = 1


def games_in_full(size: int, *, twice: bool = False) -> int:
    """How many games long the whole round robin is, sit-outs included."""
    return (size if size % 2 else size - 1) * (2 if twice else 1)


def table_and_wave(index: int, tables: Sequence[int]) -> tuple[int | None, int]:
    """Where and when the game at `index` along the row is played. A short row is used again."""
    if not tables:
        return None, 1
    wave, along = divmod(index, len(tables))
    return tables[along], wave + 1


def round_robin(
    entrants: Sequence[int], tables: Sequence[int], *, games: int | None = None, twice: bool = False
) -> list[PoolGame]:
    """Schedule `entrants`, strongest first, so that the first two meet in the last game.

    In an even pool the first is the anchor, who stays at the first table and changes side each game.
    In an odd pool one sits out after the first table, the weakest first. `games` cuts the pool short,
    unless it is enough for each entrant to meet everyone.
    """
    if len(entrants) < 2:
        return []
    length = games_in_full(len(entrants), twice=twice)
    if games is not None and games < (len(entrants) - 1) * (2 if twice else 1):
        length = games
    return [meeting for number in range(1, length + 1) for meeting in _game(entrants, tables, number)]


def _game(entrants: Sequence[int], tables: Sequence[int], number: int) -> list[PoolGame]:
    has_anchor = len(entrants) % 2 == 0
    walkers = entrants[1:] if has_anchor else entrants
    lap, step = divmod(number - 1, len(walkers))
    # Place 0 of the ring faces the anchor or sits out. The other places face each other.
    ring = [walkers[(place - step - 1) % len(walkers)] for place in range(len(walkers))]
    pairs = [(ring[place], ring[-place]) for place in range(1, (len(ring) + 1) // 2)]
    if has_anchor:
        pairs.insert(0, (ring[0], entrants[0]) if step % 2 else (entrants[0], ring[0]))
    if lap:
        pairs = [(second, first) for first, second in pairs]
    meetings = [
        PoolGame(number, first, second, *table_and_wave(index, tables))
        for index, (first, second) in enumerate(pairs)
    ]
    return meetings if has_anchor else [*meetings, PoolGame(number, ring[0])]
