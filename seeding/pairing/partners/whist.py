"""Whist tournaments: every two people are partners once and opponents twice.

Each is given by its first game. For the next, everyone moves on one place round a ring, except that the last
of an even number stays put. That works when each distance round the ring separates one pair of partners and
two pairs of opponents.
"""

from seeding.pairing.partners.rounds import Round

# Each table is two partners, then their opponents. These were found by a random search for such distances.
_FIRST_GAMES = {
    4: "0 1 2 3",
    8: "2 3 0 4, 1 6 7 5",
    9: "7 5 8 4, 6 3 2 1",
    12: "3 7 9 4, 10 0 6 8, 5 2 11 1",
    16: "8 1 5 10, 2 11 3 7, 15 0 14 13, 6 4 12 9",
    20: "16 10 15 5, 7 4 1 8, 14 13 6 11, 19 12 18 3, 9 17 2 0",
    21: "7 9 20 13, 17 4 18 1, 10 11 8 2, 14 5 19 3, 12 15 6 16",
    24: "7 10 16 18, 3 12 2 23, 0 11 20 4, 19 15 14 13, 9 17 5 22, 21 8 6 1",
    25: "10 19 15 12, 23 4 18 16, 22 7 13 5, 2 6 3 17, 24 11 21 20, 14 9 1 8",
    28: "3 19 5 15, 9 11 12 18, 16 7 21 8, 13 6 25 2, 14 17 23 24, 0 27 10 22, 1 20 26 4",
    32: "25 10 4 28, 16 12 23 11, 6 19 5 14, 27 31 8 29, 26 18 30 2, 13 24 21 15, 22 17 0 1, 9 7 3 20",
    33: "25 26 5 11, 22 24 20 2, 28 31 23 1, 14 18 6 13, 32 4 8 21, 7 15 16 30, 3 12 9 19, 17 29 27 10",
    36: "11 20 29 34, 3 28 32 13, 16 8 19 33, 24 0 22 15, "
    "30 7 14 18, 4 17 12 10, 27 9 6 5, 25 31 26 23, 2 35 1 21",
    40: "37 38 13 20, 28 30 0 39, 18 21 7 16, 36 1 17 27, 19 24 14 22, "
    "3 9 26 2, 34 6 33 10, 35 8 29 4, 12 25 15 32, 5 23 31 11",
    44: "11 12 15 36, 28 30 18 25, 26 29 3 22, 2 6 8 17, 9 14 0 43, "
    "27 33 40 10, 42 7 21 37, 34 1 23 35, 20 31 32 4, 5 19 38 13, 24 41 39 16",
}
# A formula serves for these.
_PRIMES = {size for size in range(5, 200, 4) if all(size % each for each in range(3, size))}

SIZES = _FIRST_GAMES.keys() | _PRIMES


def game(size: int, index: int) -> Round:
    """Counted from 0. After a whole tournament it starts again."""
    tables = [[_moved(each, index, size) for each in table] for table in _first_game(size)]
    playing = tuple(((a, b), (c, d)) for a, b, c, d in tables)
    return (*playing, ((_moved(0, index, size),), ())) if size % 2 else playing


def _first_game(size: int) -> list[list[int]]:
    if size in _FIRST_GAMES:
        return [list(map(int, table.split())) for table in _FIRST_GAMES[size].split(",")]
    # Baker's construction: x and -x play ix and -ix, where i squared is -1.
    root = next(each for each in range(size) if each * each % size == size - 1)
    tables = ([each * factor % size for factor in (1, -1, root, -root)] for each in range(1, size))
    return [table for table in tables if table[0] == min(table)]


def _moved(person: int, steps: int, size: int) -> int:
    if size == 9:
        # No ring works for nine, who move on a grid of three by three instead.
        return (person // 3 + steps // 3) % 3 * 3 + (person + steps) % 3
    ring = size - 1 + size % 2
    return person if person == ring else (person + steps) % ring
