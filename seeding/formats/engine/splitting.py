"""Dividing a number of entrants into pools."""

from collections.abc import Sequence
from itertools import accumulate

from seeding.formats.engine.formats import StagePlan, Take


def split(plan: StagePlan, entrants: int) -> list[int]:
    """The pools that come nearest to what `plan` asks for. None has fewer than 2."""
    if plan.sizes:
        return _fitted(plan.sizes, entrants, kept=plan.top_pools if plan.is_ranked else 0)
    pools = _pool_count(plan, entrants)
    if plan.is_ranked and plan.pools and plan.intake.take == Take.OVERALL:
        # "The top 6 play for the title" still holds when there are too few to fill the last pool.
        ends = [end for end in accumulate(even_split(plan.intake.count, pools)) if end <= entrants - 2]
        return [end - start for start, end in zip([0, *ends], [*ends, entrants], strict=True)]
    return even_split(entrants, pools)


def even_split(entrants: int, pools: int) -> list[int]:
    size, larger = divmod(entrants, pools)
    return [size + (index < larger) for index in range(pools)]


def _pool_count(plan: StagePlan, entrants: int) -> int:
    possible = max(1, entrants // 2)
    if plan.pools is not None:
        return min(plan.pools, possible)
    smallest, largest = plan.pool_size

    def misfit(pools: int) -> tuple[int, float]:
        outside = max(smallest - entrants // pools, -(-entrants // pools) - largest, 0)
        return outside, abs(entrants / pools - (smallest + largest) / 2)

    return min(range(1, possible + 1), key=misfit)


def _fitted(wanted: Sequence[int], entrants: int, *, kept: int) -> list[int]:
    """`wanted`, for a field that may be larger or smaller than they add up to.

    A pool that the field does not reach is dropped. The first `kept`, which play for the title, keep their
    sizes while there is a lower pool, and the others share the difference.
    """
    starts = accumulate(wanted, initial=0)
    sizes = [size for size, start in zip(wanted, starts, strict=False) if start <= entrants - 2]
    sharing = range(kept if kept < len(sizes) else 0, len(sizes))
    while sum(sizes) < entrants:
        sizes[min(sharing, key=sizes.__getitem__)] += 1
    while sum(sizes) > entrants:
        sizes[max(reversed(sharing), key=sizes.__getitem__)] -= 1
    return sizes
