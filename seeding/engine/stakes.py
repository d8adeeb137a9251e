"""Which of the results still to come could change who advances, or where to."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

from seeding.engine.advancing import Finish, Finisher, LineUp, flatten, is_by_lot
from seeding.engine.formats import Kind, StagePlan, Take

#: The fewest and the most points per game that someone with a result to come can finish on.
Range = tuple[Fraction, Fraction]


def at_stake(finish: Finish, plan: StagePlan, line_up: LineUp, ranges: Mapping[int, Range]) -> set[int]:
    """Those of `ranges` whose results must be in before `plan` is drawn, where points rank first.

    It errs on the safe side: anyone who could end level on points is taken to be able to pass.
    """
    destinations = _destinations(plan, line_up)
    by_pool = plan.intake.take == Take.EACH_POOL
    lists = finish.pools if by_pool or finish.ranked else [flatten(finish.overall())]
    # How the qualifiers of different pools compare can decide a wildcard, a bye or a pool.
    crossover = plan.kind == Kind.KNOCKOUT and len(lists) == 2
    compared = by_pool and not finish.ranked and len(lists) > 1
    compared = compared and (plan.intake.wildcards > 0 or not (crossover or is_by_lot(plan)))
    found = set()
    for finishers in lists:
        places = [destinations.get(each.entrant) for each in finishers]
        for entrant, (best, worst) in _reach(finishers, ranges).items():
            in_contention = compared and best < plan.intake.count + plan.intake.wildcards
            if in_contention or len(set(places[best : worst + 1])) > 1:
                found.add(entrant)
    return found


def _destinations(plan: StagePlan, line_up: LineUp) -> dict[int, Hashable]:
    destinations: dict[int, Hashable] = {
        entrant: (0 if is_by_lot(plan) else index, seed if plan.kind == Kind.KNOCKOUT else 0)
        for index, pool in enumerate(line_up.pools)
        for seed, entrant in enumerate(pool)
    }
    return destinations | {gone: destinations[heir] for gone, heir in line_up.replaced.items() if heir}


def _reach(finishers: Sequence[Finisher], ranges: Mapping[int, Range]) -> dict[int, tuple[int, int]]:
    """The best and the worst index in the list at which each entrant of `ranges` can finish."""
    spans = {each.entrant: ranges.get(each.entrant, (each.merit[0], each.merit[0])) for each in finishers}
    return {
        entrant: (
            sum(other_fewest > most for other_fewest, _ in spans.values()),
            len(spans) - 1 - sum(other_most < fewest for _, other_most in spans.values()),
        )
        for entrant, (fewest, most) in spans.items()
        if entrant in ranges
    }
