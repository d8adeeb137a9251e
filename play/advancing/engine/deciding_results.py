"""Which of the results still to come could change who advances, or where to."""

from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

from play.advancing.engine.advancing import Finisher, LineUp, StageFinish, flatten, is_by_lot
from seeding.formats.engine.formats import StagePlan, Take
from seeding.formats.engine.sizes import own_intakes

#: The fewest and the most points per game that someone with a result to come can finish on.
Range = tuple[Fraction, Fraction]


def deciding_places(finish: StageFinish, plan: StagePlan, line_up: LineUp) -> list[list[int]]:
    """For each pool, the places after which the next one down goes somewhere else, or nowhere."""
    destinations = destinations_in(plan, line_up)
    pools = [
        [destinations.get(each.entrant) for each in flatten(finish.groups(pool))] for pool in finish.pools
    ]
    return [[place for place in range(1, len(pool)) if pool[place - 1] != pool[place]] for pool in pools]


def at_stake_between_pools(
    finish: StageFinish, plan: StagePlan, line_up: LineUp, ranges: Mapping[int, Range]
) -> set[int]:
    """Those of `ranges` whose results could change how parallel pools compare, where that counts.

    It errs on the safe side: anyone who could end level on points is taken to be able to pass.
    """
    if finish.ranked:
        # Only flight A can have several pools.
        finish = finish.flight(0)
    if len(finish.pools) <= 1:
        return set()
    intake = plan.intake
    if intake.take != Take.EACH_POOL or plan.flights or own_intakes(plan):
        order, destinations = flatten(finish.overall()), destinations_in(plan, line_up)
        places = [destinations.get(each.entrant) for each in order]
        reach = _reach(order, ranges)
        return {each for each, (best, worst) in reach.items() if len(set(places[best : worst + 1])) > 1}
    crossover = plan.for_flight(0).is_bracket and len(finish.pools) == 2 and len(line_up.pools) == 1
    one_pool = not plan.for_flight(0).is_bracket and len(line_up.pools) == 1
    if not intake.wildcards and (crossover or one_pool or is_by_lot(plan)):
        return set()
    return {
        entrant
        for pool in finish.pools
        for entrant, (best, _) in _reach(pool, ranges).items()
        if best < intake.count + intake.wildcards
    }


def destinations_in(plan: StagePlan, line_up: LineUp) -> dict[int, Hashable]:
    """For each qualifier, a value that differs wherever their place in the next stage does."""
    seeded = [plan.for_flight(index).is_bracket for index in range(len(line_up.pools))]
    destinations: dict[int, Hashable] = {
        entrant: (0 if is_by_lot(plan) else index, seed if seeded[index] else 0)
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
