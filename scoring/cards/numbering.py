"""Numbers for the games of a pool whose cards give none."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import count

#: A row's game number if it has one, its player, its opponent, and whether it holds points or 20s.
Written = tuple[int | None, Hashable, Hashable, bool]


def game_numbers(rows: Sequence[Written]) -> list[int]:
    """One for each row. Two who meet twice are taken to list their games in the same order.

    A game takes its place on the first card that has it, or else the first number free for both sides.
    """
    meetings: defaultdict[frozenset[Hashable], set[int]] = defaultdict(set)
    busy: defaultdict[Hashable, set[int]] = defaultdict(set)
    given: defaultdict[Hashable, set[int]] = defaultdict(set)

    def take(number: int, player: Hashable, opponent: Hashable, is_points: bool) -> None:
        for numbers in (meetings[frozenset((player, opponent))], busy[player], busy[opponent]):
            numbers.add(number)
        given[player, opponent, is_points].add(number)

    for number, player, opponent, is_points in rows:
        if number:
            take(number, player, opponent, is_points)
    places: Counter[Hashable] = Counter()
    found = []
    for number, player, opponent, is_points in rows:
        places[player, is_points] += 1
        if number is None:
            waiting = meetings[frozenset((player, opponent))] - given[player, opponent, is_points]
            taken, place = busy[player] | busy[opponent], places[player, is_points]
            free = place if place not in taken else next(each for each in count(1) if each not in taken)
            take(number := min(waiting, default=free), player, opponent, is_points)
        found.append(number)
    return found
