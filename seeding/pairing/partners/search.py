"""Searching for games in which partners do not repeat, and opponents repeat as little as they can.

Every search has a fixed seed and a fixed number of steps, so the same question has the same answer.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random

from seeding.pairing.partners.rounds import Record, Round, Side, Table, sharing_first_shots, without_partner

# Small pools are the hard ones, and the cheap ones to try again.
_TABLES_TO_TRY, _MOST_ATTEMPTS = 1500, 60
_SWAPS_A_TABLE, _MOST_SWAPS = 200, 15_000


def seated(pairs: Sequence[Side], spare: Sequence[int], record: Record, *, short_handed: bool) -> Round:
    """Give each of `pairs` the opponents that they have met least. The `spare` people have no partner."""
    sides, alone = list(pairs), [(each,) for each in spare]
    if len(sides) % 2:
        sides.insert(0, alone.pop())
    tables: list[Table] = []
    while sides:
        side = sides.pop(0)
        met = [sum(times) for times in zip(*(record.opponents[each] for each in side), strict=True)]
        other = min(sides, key=lambda pair: met[pair[0]] + met[pair[1]])
        sides.remove(other)
        tables.append((other, side))
    # The table of three, if there is one, comes last.
    tables.reverse()
    if short_handed and len(alone) == 2:
        return (*tables, (alone[0], alone[1]))
    return (*tables, *((side, ()) for side in alone))


def _partnered(people: list[int], record: Record, random: Random) -> list[Side]:
    random.shuffle(people)
    times, pairs = record.partners, list[Side]()
    while people:
        one = people.pop()
        other = min(people, key=times[one].__getitem__)
        people.remove(other)
        pairs.append((one, other))
    # The last few had no choice. Let any who repeat trade partners, as long as that is no worse.
    for _ in range(8 * len(pairs) if len(pairs) > 1 else 0):
        if not (repeats := [index for index, (one, other) in enumerate(pairs) if times[one][other]]):
            break
        first = random.choice(repeats)
        second = (first + random.randrange(1, len(pairs))) % len(pairs)
        (a, b), (c, d) = pairs[first], pairs[second][:: random.choice((1, -1))]
        if times[a][c] ** 2 + times[b][d] ** 2 <= times[a][b] ** 2 + times[c][d] ** 2:
            pairs[first], pairs[second] = (a, c), (b, d)
    return pairs


def _game_by_game(
    people: Sequence[int], record: Record, games: int, random: Random, *, short_handed: bool
) -> list[Round]:
    rounds, spare = [], without_partner(len(people), short_handed=short_handed)

    def option() -> Round:
        queue = sorted(
            people, key=lambda each: (record.turns_out[each], each in record.just_out, random.random())
        )
        pairs = _partnered(queue[spare:], record, random)
        return seated(pairs, queue[:spare], record, short_handed=short_handed)

    def repeats(tables: Round) -> tuple[int, int]:
        partners = sum(record.partners[side[0]][side[1]] for table in tables for side in table if side[1:])
        return partners, sum(record.opponents[one][other] for a, b in tables for one in a for other in b)

    for _ in range(games):
        # Among few people, much depends on which of those whose turn it is sit out.
        rounds.append(min((option() for _ in range(max(1, 50 // len(people)))), key=repeats))
        record.add(rounds[-1])
    return rounds


def _improved(rounds: Sequence[Round], record: Record, random: Random) -> list[Round]:
    """Trade sides or partners within a game. Who sits out stays, and only new partnerships are made.

    `record` must include `rounds`.
    """
    sides = [
        [side for table in tables if len(table[0] + table[1]) > 2 for side in table] for tables in rounds
    ]
    swaps = min(_SWAPS_A_TABLE * sum(map(len, sides)) // 2, _MOST_SWAPS)
    for left in range(swaps, 0, -1):
        if not record.repeated_opponents + record.repeated_partners:
            break
        row = sides[left % len(sides)]
        first = int(random.random() * len(row))
        second = (first + 1 + int(random.random() * (len(row) - 1))) % len(row)
        before = row[first], row[second]
        traded = _traded(before, record, random)
        after = dict(zip((first, second), traded or before[::-1], strict=True))
        starts = {first - first % 2, second - second % 2}
        old = [(row[start], row[start + 1]) for start in starts]
        new = [(after.get(start, row[start]), after.get(start + 1, row[start + 1])) for start in starts]
        ends_repeat = traded and any(record.partners[one][other] > 1 for one, other in before)
        # Early on, a step that is slightly worse may be the way out of a dead end.
        slack = random.random() < 0.1 * (2 * left / swaps - 1)
        if ends_repeat or _more_repeats(old, new, record) <= slack:
            for taken, put in zip(old, new, strict=True):
                record.count(taken, -1)
                record.count(put, 1)
            row[first], row[second] = after.values()
    return [
        (*zip(row[::2], row[1::2], strict=True), *(each for each in tables if len(each[0] + each[1]) <= 2))
        for row, tables in zip(sides, rounds, strict=True)
    ]


def _traded(sides: Table, record: Record, random: Random) -> Table | None:
    if len(sides[0] + sides[1]) < 4 or random.random() < 0.3:
        return None
    (a, b), (c, d) = sides[0], sides[1][:: random.choice((1, -1))]
    return None if record.partners[a][c] or record.partners[b][d] else ((a, c), (b, d))


def _more_repeats(old: list[Table], new: list[Table], record: Record) -> int:
    """How much `Record.repeated_opponents` would grow."""
    parted = [(one, other) for a, b in old for one in a for other in b]
    more = -sum(record.opponents[one][other] - 1 for one, other in parted)
    for a, b in new:
        for one in a:
            for other in b:
                more += record.opponents[one][other] - ((one, other) in parted or (other, one) in parted)
    return more


def best_rounds(
    people: Sequence[int],
    earlier: Sequence[Round],
    games: int,
    *,
    short_handed: bool,
    known: Iterable[Sequence[Round]] = (),
) -> tuple[Round, ...]:
    """`games` more for `people`, which are no worse than any of the `known` ways to play them."""
    size = 1 + max([*people, *(each for tables in earlier for a, b in tables for each in a + b)])
    random, options = Random(len(people) * 1000 + games), list(known)

    def faults(rounds: Sequence[Round]) -> tuple[int, int, int]:
        record, early = Record(size, earlier), 0
        for tables in rounds:
            record.add(tables)
            early += record.early_repeats(tables, people)
        return record.repeated_partners, early, record.repeated_opponents

    attempts = min(_TABLES_TO_TRY // ((games + len(earlier)) * (len(people) // 4 or 1)), _MOST_ATTEMPTS)
    for _ in range(attempts or not options):
        options.append(_game_by_game(people, Record(size, earlier), games, random, short_handed=short_handed))
    best = sorted(options, key=faults)[: 2 if attempts else 1]
    best += [_improved(each, Record(size, [*earlier, *each]), random) for each in best]
    return sharing_first_shots(min(best, key=faults), earlier)


@lru_cache(maxsize=256)
def carrying_on(
    people: tuple[int, ...], earlier: tuple[Round, ...], games: int, *, short_handed: bool
) -> tuple[Round, ...]:
    """`games` more after the `earlier` ones. Every layout of the stage asks again, hence the cache."""
    if not people or games < 1:
        return ((),) * games
    return best_rounds(people, earlier, games, short_handed=short_handed)
