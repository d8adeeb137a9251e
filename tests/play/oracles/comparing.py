"""The oracles that compare two days: order, and the round trip."""

from collections import Counter
from itertools import combinations, permutations

from tests.play.oracles.changes import Cast
from tests.play.oracles.judge import attempt, outcome, tried


def compare_pairs(judge, changes):
    """Every two of `changes`, from where the event stands. Counts the comparisons that each took part in."""
    cast, start = Cast.of(judge.event), outcome(judge.event)
    alone, together, undone = {}, {}, {}
    for first in changes:
        with tried():
            if not (undo := judge.step(first, cast)):
                continue
            alone[first] = outcome(judge.event)
            for second in (each for each in changes if each != first):
                with tried():
                    # A state that has to equal one that was judged need not be judged too.
                    if (attempt if (second, first) in together else judge.step)(second, cast):
                        together[first, second] = outcome(judge.event)
                        if attempt(undo):
                            undone[first, second] = outcome(judge.event)
            assert judge.step(undo), f"Round trip: {first.__name__} cannot be undone"
            _same(outcome(judge.event), start, "Round trip", first)

    compared = Counter()
    for first, second in combinations(changes, 2):
        if (first, second) in together and (second, first) in together:
            _same(together[first, second], together[second, first], "Order", first, second)
            compared.update([first, second])
    for (first, second), found in undone.items():
        if second in alone:
            _same(found, alone[second], "Round trip", first, second)
            compared.update([first, second])
    return compared


def compare_orders(judge, changes):
    """Every order of `changes` that is not refused gives one outcome. Returns how many orders that was."""
    cast, found = Cast.of(judge.event), []
    for order in permutations(changes):
        with tried():
            if all((attempt if found else judge.step)(change, cast) for change in order):
                found.append(outcome(judge.event))
                _same(found[-1], found[0], "Order", *order)
    return len(found)


def _same(one, other, oracle, *changes):
    names = ", ".join(each.__name__ for each in changes)
    extra, missing = sorted(one - other, key=str), sorted(other - one, key=str)
    assert one == other, f"{oracle}: {names} gave {extra} in place of {missing}"
