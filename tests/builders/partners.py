"""Progressive doubles for tests, and a verifier that shares no code with the timetables."""

from collections import Counter
from itertools import combinations, product

from seeding.formats.engine.formats import Kind, StagePlan

PROGRESSIVE = StagePlan("Progressive", Kind.PARTNERS)


class Evening:
    """Counts what happens in `games`, which are (number, side, side). A bye has an empty side."""

    def __init__(self, games):
        self.games = {}
        for number, one, other in games:
            self.games.setdefault(number, []).append((set(one), set(other)))
        self.people = set().union(*map(self.present, self.games))

    def present(self, number):
        listed = [each for one, other in self.games[number] for each in [*one, *other]]
        assert len(listed) == len(set(listed)), f"Someone is in game {number} twice"
        return set(listed)

    def shape(self, number):
        """How many are at each table, with 1 for each who sits out."""
        return sorted((len(one) + len(other) for one, other in self.games[number]), reverse=True)

    def _tables(self, through):
        return [table for number, tables in self.games.items() if number <= through for table in tables]

    def _for_every_pair(self, met):
        counts = Counter(map(frozenset, met))
        return {pair: counts[pair] for pair in map(frozenset, combinations(self.people, 2))}

    def partners(self, through=999):
        return self._for_every_pair(side for table in self._tables(through) for side in table)

    def opponents(self):
        return self._for_every_pair(pair for table in self._tables(999) for pair in product(*table))

    def unpartnered(self, through=999):
        """How often each has sat out or played alone."""
        counts = Counter(min(side) for table in self._tables(through) for side in table if len(side) == 1)
        return {each: counts[each] for each in self.people}


def spread(counts):
    return max(counts.values()) - min(counts.values())
