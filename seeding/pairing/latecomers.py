"""Fitting a latecomer into games that are under way, and taking them out again."""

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
    barred: Collection[int] = (),
) -> list[PoolGame]:
    """Give `latecomer` a place in each game from `from_game` on, meeting nobody more than `times` times.

    They play whoever would sit out or, failing that, whoever would have met someone who has `gone`. If
    nobody is free, they take the place of one entrant, a different one each game, who sits out instead.
    They never play anyone who is `barred`. New games have no table yet.
    """
    random = Random(from_game)
    earlier = [each for each in meetings if each.number < from_game]
    games: dict[int, list[PoolGame]] = {}
    for meeting in sorted(meetings, key=lambda each: each.number):
        if meeting.number >= from_game:
            games.setdefault(meeting.number, []).append(meeting)
    sit_outs = Counter(each.first for each in meetings if each.second is None)
    attempts = []
    for _ in range(_ATTEMPTS):
        attempts.append(
            earlier + _attempt(games, latecomer, set(gone), times, barred, sit_outs.copy(), random)
        )
        missed, uneven = _unfairness(attempts[-1], latecomer)
        if not missed and not uneven:
            break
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


def without_opponent(together: Sequence[PoolGame], gone: Collection[int]) -> list[tuple[PoolGame, int]]:
    """Who in one game has nobody to play, each with their meeting. Those with a bye come first."""
    present = [(each, _sides(each).difference(gone)) for each in together]
    free = [(each, side) for each, sides in present if len(sides) == 1 for side in sides]
    return sorted(free, key=lambda option: option[0].second is not None)


def against(meeting: PoolGame, opponent: int, latecomer: int) -> PoolGame:
    """`meeting` with the latecomer in place of the other side, or of nobody."""
    if meeting.second is None:
        return PoolGame(
            meeting.number, *((latecomer, opponent) if meeting.number % 2 else (opponent, latecomer))
        )
    (displaced,) = _sides(meeting) - {opponent}
    return _in_place_of(meeting, displaced, latecomer)


def _sides(meeting: PoolGame) -> set[int]:
    return {meeting.first} if meeting.second is None else {meeting.first, meeting.second}


def _in_place_of(meeting: PoolGame, leaving: int, coming: int) -> PoolGame:
    return replace(meeting, first=coming) if meeting.first == leaving else replace(meeting, second=coming)


def _attempt(
    games: dict[int, list[PoolGame]],
    latecomer: int,
    gone: set[int],
    times: int,
    barred: Collection[int],
    sit_outs: Counter[int],
    random: Random,
) -> list[PoolGame]:
    result: list[PoolGame] = []
    met: Counter[int] = Counter()
    for number, together in games.items():
        # Each option is a game, and the entrant in it whom the latecomer would play.
        free = [each for each in without_opponent(together, gone) if each[1] not in barred]
        options = free or [(each, side) for each in together for side in sorted(_sides(each) - gone)]
        options = [(each, side) for each, side in options if met[side] < times and side not in barred]
        if not options:
            result += [*together, PoolGame(number, latecomer)]
            continue
        if not free:
            random.shuffle(options)
            options.sort(key=lambda option: sum(sit_outs[each] for each in _sides(option[0]) - {option[1]}))
        meeting, opponent = options[0]
        met[opponent] += 1
        result += [against(each, opponent, latecomer) if each is meeting else each for each in together]
        for displaced in _sides(meeting) - {opponent} - gone:
            sit_outs[displaced] += 1
            result.append(PoolGame(number, displaced))
    return result


def _unfairness(meetings: Sequence[PoolGame], latecomer: int) -> tuple[int, int]:
    sit_outs = Counter(each.first for each in meetings if each.second is None)
    return sit_outs[latecomer], sum(count * (count - 1) for count in sit_outs.values())
