"""Timetables that leave the games already played where they were."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import combinations, count
from random import Random

from seeding.pairing.draws import Pairing
from seeding.pairing.matching import Pair, cheapest_pairs
from seeding.pairing.round_robin import round_robin, table_and_wave

# Each game takes a matching in cubic time. A larger pool gets the plain round robin, and its scores
# move to wherever the same two meet in that.
_LARGEST_POOL = 40
_GAMES_TO_TRY = 250


def round_robin_around(
    played: Sequence[Pairing],
    entrants: Sequence[int],
    tables: Sequence[int],
    *,
    games: int | None = None,
    twice: bool = False,
) -> list[Pairing]:
    """A round robin in which the `played` games keep their numbers, as far as those do not clash.

    The rest fill the gaps. Where they cannot all fit, a whole round robin runs a game or two longer.
    """
    plain = [Pairing.of(each) for each in round_robin(entrants, tables, games=games, twice=twice)]
    if len(entrants) > _LARGEST_POOL or _slots(played) <= _slots(plain):
        return plain
    length, times = plain[-1].number, 2 if twice else 1
    is_whole = sum(not each.is_bye for each in plain) == times * len(entrants) * (len(entrants) - 1) // 2
    owed = Counter(dict.fromkeys(combinations(sorted(entrants), 2), times))
    kept: dict[int, list[Pairing]] = defaultdict(list)
    for game in played:
        busy = {entrant for each in kept[game.number] for entrant in each.entrants}
        if game.number <= length and owed[_pair(game)] and busy.isdisjoint(game.entrants):
            kept[game.number].append(game)
            owed[_pair(game)] -= 1

    random, attempts = Random(0), []
    for _ in range(max(1, _GAMES_TO_TRY // length * 12 // max(12, len(entrants)))):
        attempts.append(_fill(kept, +owed, tables, None if is_whole else length, random))
        if attempts[-1][-1].number <= length:
            break
    best = min(attempts, key=lambda attempt: attempt[-1].number)
    return _with_byes(best, entrants, times * (len(entrants) % 2))


def _slots(games: Sequence[Pairing]) -> set[object]:
    return {(game.number, game.meeting) for game in games}


def _pair(game: Pairing) -> Pair:
    return min(game.entrants), max(game.entrants)


def _fill(
    kept: dict[int, list[Pairing]],
    owed: Counter[Pair],
    tables: Sequence[int],
    last: int | None,
    random: Random,
) -> list[Pairing]:
    """Game by game, pair as many as are free, starting with those who have the most still to play."""
    fixed = [game for together in kept.values() for game in together]
    to_play = Counter(each for pair in [*owed.elements(), *map(_pair, fixed)] for each in pair)
    first_shots: Counter[int] = Counter()
    games: list[Pairing] = []
    for number in count(1):
        if not +to_play or number > (last or number):
            break
        together = list(kept.get(number, ()))
        busy = {entrant for game in together for entrant in game.entrants}
        most = 2 * max(to_play.values())
        costs = {
            pair: 100 * (most - to_play[pair[0]] - to_play[pair[1]]) + random.randrange(100)
            for pair in +owed
            if busy.isdisjoint(pair)
        }
        for pair in cheapest_pairs(costs):
            owed[pair] -= 1
            first, second = sorted(pair, key=first_shots.__getitem__)
            together.append(Pairing(number, (first,), (second,), first_shot="a"))
        for index, game in enumerate(together):
            table, wave = table_and_wave(index, tables)
            games.append(game._replace(table=table, wave=wave))
            to_play.subtract(game.entrants)
            first_shots.update(game.b if game.first_shot == "b" else game.a)
    return games


def _with_byes(games: list[Pairing], entrants: Sequence[int], most: int) -> list[Pairing]:
    """A bye may earn points, so nobody has more of them than in the plain round robin."""
    busy = {(game.number, entrant) for game in games for entrant in game.entrants}
    numbers = range(1, games[-1].number + 1)
    byes = [
        Pairing(number, (entrant,))
        for entrant in entrants
        for number in [each for each in numbers if (each, entrant) not in busy][:most]
    ]
    return sorted([*games, *byes], key=lambda game: game.number)


def keeping_played(
    planned: Sequence[Pairing], played: Sequence[Pairing], *, gone: Collection[int] = (), make_up: bool = True
) -> list[Pairing]:
    """`planned`, except where it contradicts what was `played`. A game that has to give way is made up later.

    Playing a game of the answer never alters the answer, so saving a score need not lay anything out again.
    """
    if _slots(played) <= _slots(planned):
        return list(planned)
    waiting = sorted(planned, key=lambda game: game.number)
    for game in played:
        same = [each for each in waiting if each.meeting == game.meeting]
        if same:
            waiting.remove(min(same, key=lambda each: abs(each.number - game.number)))
    games = list(played)
    for number in count(1):
        if not waiting:
            break
        busy = {entrant for game in played if game.number == number for entrant in game.entrants}
        due = [each for each in waiting if each.number <= number]
        for game in sorted(due, key=lambda each: (each.is_bye, each.number != number)):
            is_free = busy.isdisjoint(game.entrants)
            if is_free:
                games.append(game._replace(number=number))
                busy.update(game.entrants)
            if is_free or game.is_bye or not make_up or any(each in gone for each in game.entrants):
                waiting.remove(game)
    return sorted(games, key=lambda game: game.number)
