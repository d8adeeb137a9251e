"""Keeping clubmates and relatives out of each other's way in pools."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from tournaments.names import fold

#: By entrant, the groups whose other members they should not meet.
Groups = Mapping[int, frozenset[str]]


def with_clubs(groups: Groups, clubs: Mapping[int, str]) -> Groups:
    """In a stage of club teams, each team is a group too."""
    teams = {entrant: frozenset({f"team {fold(club)}"}) for entrant, club in clubs.items()}
    return {**groups, **{each: team | groups.get(each, frozenset()) for each, team in teams.items()}}


def spread(pools: Sequence[Sequence[int]], groups: Groups) -> list[list[int]]:
    """The same pools, each best first, with members of one group in different ones as far as can be found.

    People trade places with whoever is nearest in rank, the weakest first, so the pools stay as even.
    """
    result = [list(pool) for pool in pools]
    counts = [Counter(name for each in pool for name in groups.get(each, ())) for pool in pools]
    places = sorted((-row, index) for index, pool in enumerate(pools) for row in range(len(pool)))
    places = [(index, -row) for row, index in places]

    def groups_at(place: tuple[int, int]) -> frozenset[str]:
        return groups.get(result[place[0]][place[1]], frozenset())

    def gain(here: tuple[int, int], there: tuple[int, int]) -> int:
        """How many fewer pairs share a pool and a group, once these two trade places."""
        one, other, ours, theirs = groups_at(here), groups_at(there), counts[here[0]], counts[there[0]]
        return sum(ours[name] - 1 - theirs[name] for name in one - other) + sum(
            theirs[name] - 1 - ours[name] for name in other - one
        )

    reach = 0
    while reach < 2 * max(map(len, pools), default=0):
        traded = False
        for here in places:
            if all(counts[here[0]][name] < 2 for name in groups_at(here)):
                continue
            near = (each for each in places if each[0] != here[0] and abs(each[1] - here[1]) <= reach)
            if there := next((each for each in near if gain(here, each) > 0), None):
                for source, target in ((here, there), (there, here)):
                    counts[source[0]].subtract(groups_at(source))
                    counts[target[0]].update(groups_at(source))
                one, other = result[here[0]], result[there[0]]
                one[here[1]], other[there[1]], traded = other[there[1]], one[here[1]], True
        reach = reach if traded else max(1, 2 * reach)
    return result


def together_in(pool: Sequence[int], groups: Groups) -> list[list[int]]:
    """The members of each group that has several in this pool."""
    members = defaultdict(list)
    for entrant in pool:
        for name in sorted(groups.get(entrant, ())):
            members[name].append(entrant)
    return [list(each) for each in dict.fromkeys(map(tuple, members.values())) if len(each) > 1]
