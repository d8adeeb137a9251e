"""Fitting a latecomer into a round robin that is under way, and taking them out again."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from seeding.pairing.round_robin import PoolGame

_ATTEMPTS = 60


def fit_in(
    meetings: Sequence[PoolGame],
    latecomer: int,
    *,
    from_game: int,
    gone: Collection[int] = (),
    times: int = 1,
) -> list[PoolGame]:
    """Give `latecomer` a place in each game from `from_game` on, meeting nobody more than `times` times.

    They play whoever would sit out, or whoever would have met someone who has `gone`. If nobody is free,
    they take the place of one entrant, a different one each game, who sits out instead. New games have
    no table yet.
    """
    random = Random(from_game)
    attempts = [_attempt(meetings, latecomer, from_game, gone, times, random) for _ in range(_ATTEMPTS)]
    return min(attempts, key=lambda attempt: _unfairness(attempt, latecomer))


def take_out(meetings: Sequence[PoolGame], latecomer: int, *, times: int = 1) -> list[PoolGame]:
    """Undo `fit_in`: whoever sat out for `latecomer` has their game back, unless it would be a rematch."""
    result = [each for each in meetings if (each.first, each.second) != (latecomer, None)]
    for meeting in [each for each in result if latecomer in _sides(each)]:
        (opponent,) = _sides(meeting) - {latecomer}
        met = Counter(side for each in result if opponent in _sides(each) for side in _sides(each))
        sitters = [each for each in result if each.number == meeting.number and each.second is None]
        result.remove(meeting)
        if sitter := next((each for each in sitters if met[each.first] < times), None):
            result.remove(sitter)
            result.append(_in_place_of(meeting, latecomer, sitter.first))
        else:
            result.append(PoolGame(meeting.number, opponent))
    return result


def _sides(meeting: PoolGame) -> set[int]:
    return {meeting.first} if meeting.second is None else {meeting.first, meeting.second}


def _in_place_of(meeting: PoolGame, leaving: int, coming: int) -> PoolGame:
    return replace(meeting, first=coming) if meeting.first == leaving else replace(meeting, second=coming)


def _attempt(
    meetings: Sequence[PoolGame],
    latecomer: int,
    from_game: int,
    gone: Collection[int],
    times: int,
    random: Random,
) -> list[PoolGame]:
    result = list(meetings)
    met: Counter[int] = Counter()
    sit_outs = Counter(each.first for each in meetings if each.second is None)
    for number in sorted({each.number for each in meetings if each.number >= from_game}):
        together = [each for each in result if each.number == number]
        # Each option is a game, and the entrant in it whom the latecomer would play.
        options = [(each, side) for each in together for side in sorted(_sides(each) - set(gone))]
        free = [(each, side) for each, side in options if _sides(each) - set(gone) == {side}]
        options = [(each, side) for each, side in free or options if met[side] < times]
        if not options:
            result.append(PoolGame(number, latecomer))
            continue
        random.shuffle(options)
        meeting, opponent = min(options, key=lambda one: sum(sit_outs[s] for s in _sides(one[0]) - {one[1]}))
        met[opponent] += 1
        result.remove(meeting)
        if meeting.second is None:
            result.append(PoolGame(number, *((latecomer, opponent) if number % 2 else (opponent, latecomer))))
        else:
            (displaced,) = _sides(meeting) - {opponent}
            sit_outs[displaced] += 1
            result += [_in_place_of(meeting, displaced, latecomer), PoolGame(number, displaced)]
    return result


def _unfairness(meetings: Sequence[PoolGame], latecomer: int) -> tuple[int, int]:
    sit_outs = Counter(each.first for each in meetings if each.second is None)
    return sit_outs[latecomer], sum(count**2 for count in sit_outs.values())
