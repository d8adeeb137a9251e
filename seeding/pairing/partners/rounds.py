"""One game of progressive doubles at every table, and the count of who has been with whom."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import ceil

#: People are numbered from 0 here.
Side = tuple[int, ...]
#: Someone who sits out has a table of their own, with nobody on its second side.
Table = tuple[Side, Side]
Round = tuple[Table, ...]


def without_partner(size: int, *, short_handed: bool) -> int:
    """How many in each game sit out or play alone."""
    return 1 if short_handed and size % 4 == 3 else size % 4


def tables_needed(size: int, *, short_handed: bool) -> int:
    return size // 4 + (short_handed and size % 4 > 1)


def games_for_all_partners(size: int, *, short_handed: bool) -> int:
    """How many games it takes for every two people to have been partners."""
    pairs_a_game = (size - without_partner(size, short_handed=short_handed)) // 2
    return ceil(size * (size - 1) // 2 / pairs_a_game) if pairs_a_game else 1


def in_order(tables: Iterable[Table]) -> list[int]:
    """Everyone, side by side. Two rounds for the same number of people put them in like seats."""
    largest_first = sorted(tables, key=lambda table: -len(table[0] + table[1]))
    return [each for table in largest_first for side in sorted(table, key=len, reverse=True) for each in side]


class Record:
    """How often each two have been partners and opponents, and whose turn it is to sit out."""

    def __init__(self, size: int, rounds: Iterable[Round] = ()) -> None:
        self.partners = [[0] * size for _ in range(size)]
        self.opponents = [[0] * size for _ in range(size)]
        # Games sat out or played alone.
        self.turns_out = [0] * size
        self.just_out: set[int] = set()
        # It grows with the square of every count, so it is least when the counts are even.
        self.repeated_opponents = 0
        self.repeated_partners = 0
        for tables in rounds:
            self.add(tables)

    def count(self, table: Table, step: int) -> None:
        """Add a table with a `step` of 1, or take it away with -1."""
        taking = step < 0
        for side in table:
            if len(side) == 2:
                one, other = side
                self.repeated_partners += step * (self.partners[one][other] - taking)
                self.partners[one][other] = self.partners[other][one] = self.partners[one][other] + step
        for one in table[0]:
            met = self.opponents[one]
            for other in table[1]:
                self.repeated_opponents += step * (met[other] - taking)
                met[other] = self.opponents[other][one] = met[other] + step

    def add(self, tables: Round) -> None:
        for table in tables:
            self.count(table, 1)
        alone = {side[0] for table in tables for side in table if len(side) == 1}
        for each in alone:
            self.turns_out[each] += 1
        # Whoever has yet to arrive joins the back of the queue.
        away, most = set(range(len(self.turns_out))).difference(in_order(tables)), max(self.turns_out)
        for each in away:
            self.turns_out[each] = most
        self.just_out = alone | away

    def early_repeats(self, tables: Round, people: Sequence[int]) -> int:
        """Of a round just added: how many were partners again although two `people` have been so less."""
        times = [self.partners[side[0]][side[1]] for table in tables for side in table if len(side) == 2]
        if max(times, default=0) < 2:
            return 0
        fewest = min(self.partners[one][other] for one, other in combinations(people, 2))
        return sum(each > fewest + 1 for each in times)


def sharing_first_shots(rounds: Iterable[Round], earlier: Iterable[Round] = ()) -> tuple[Round, ...]:
    """The first side of a table shoots first, so put there the side that has done so less."""
    lead: Counter[int] = Counter()

    def note(table: Table) -> Table:
        if table[1]:
            lead.update(table[0])
            lead.subtract(table[1])
        return table

    def turned(table: Table) -> Table:
        first, second = (sum(lead[each] for each in side) for side in table)
        return (table[1], table[0]) if table[1] and second < first else table

    for table in (table for tables in earlier for table in tables):
        note(table)
    return tuple(tuple(note(turned(table)) for table in tables) for tables in rounds)
