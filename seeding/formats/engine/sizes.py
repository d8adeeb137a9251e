"""How many come into a stage, and the size of its pools."""

from collections.abc import Sequence
from itertools import accumulate

from seeding.formats.engine.formats import FormatError, Intake, Kind, StagePlan, Take


def intake_size(intake: Intake, before: Sequence[int]) -> int:
    """How many go through from pools of the sizes `before`. A small field sends everyone it has."""
    if intake.take == Take.OVERALL:
        return min(intake.count, sum(before))
    if intake.take == Take.EACH_POOL:
        return min(sum(min(intake.count, size) for size in before) + intake.wildcards, sum(before))
    return sum(before)


def _even_split(entrants: int, pools: int) -> list[int]:
    size, larger = divmod(entrants, pools)
    return [size + (index < larger) for index in range(pools)]


def _pool_count(plan: StagePlan, entrants: int) -> int:
    possible = max(1, entrants // 2)
    if plan.pools is not None:
        return min(plan.pools, possible)
    smallest, largest = plan.pool_size

    def misfit(pools: int) -> tuple[int, float]:
        sizes = _even_split(entrants, pools)
        outside = max(smallest - sizes[-1], sizes[0] - largest, 0)
        return outside, abs(entrants / pools - (smallest + largest) / 2)

    return min(range(1, possible + 1), key=misfit)


def pool_sizes(plan: StagePlan, before: Sequence[int]) -> list[int]:
    """The sizes of a stage's pools or brackets, given those of the stage before (or the field, as one)."""
    entrants = intake_size(plan.intake, before)
    if entrants < 2:
        raise FormatError(f"{plan.name} needs at least 2 entrants, and would have {entrants}.")
    if plan.kind == Kind.KNOCKOUT and plan.flights:
        return [intake_size(plan.intake, [size]) for size in before]
    if plan.kind in (Kind.ROTATION, Kind.SWISS):
        return [entrants]
    pools = _pool_count(plan, entrants)
    if plan.is_ranked and plan.pools and plan.intake.take == Take.OVERALL:
        # "The top 6 play for the title" still holds when there are too few to fill the last pool.
        wanted = _even_split(plan.intake.count, pools)
        ends = [end for end in accumulate(wanted) if end <= entrants - 2]
        return [end - start for start, end in zip([0, *ends], [*ends, entrants], strict=True)]
    return _even_split(entrants, pools)


def cuts(following: StagePlan | None, sizes: Sequence[int], *, ranked: bool = False) -> list[list[int]]:
    """For each pool, the places after which a line decides who goes where in the `following` stage."""
    if following is None or sum(sizes) < 2:
        return [[] for _ in sizes]
    intake = following.intake
    if intake.take == Take.EACH_POOL and len(sizes) > 1:
        return [[intake.count] if intake.count < size else [] for size in sizes]
    if len(sizes) > 1 and not ranked:
        # The line runs through a table of all the pools together, not through any one of them.
        return [[] for _ in sizes]
    through = intake_size(intake, sizes)
    lines = (
        list(accumulate(pool_sizes(following, sizes))) if following.is_ranked and through > 1 else [through]
    )
    starts = accumulate(sizes, initial=0)
    return [
        [line - start for line in lines if 0 < line - start < size]
        for start, size in zip(starts, sizes, strict=False)
    ]


def overall_cuts(following: StagePlan | None, sizes: Sequence[int], *, ranked: bool = False) -> list[int]:
    """The lines through a table of parallel pools together. None unless that table decides who goes where."""
    if following is None or ranked or len(sizes) < 2 or following.intake.take == Take.EACH_POOL:
        return []
    return cuts(following, [sum(sizes)])[0]


def share_tables(sizes: Sequence[int], tables: Sequence[int]) -> list[list[int]]:
    """Give each pool a run of neighbouring tables. When there are too few, the busiest pools come first.

    With more pools than tables, several have the same one and take turns at it.
    """
    if not tables:
        raise FormatError("The event has no table to play at.")
    if len(sizes) > len(tables):
        return [[tables[pool % len(tables)]] for pool in range(len(sizes))]
    needs = [max(1, size // 2) for size in sizes]
    shares = [1] * len(sizes)
    for _ in range(min(sum(needs), len(tables)) - len(sizes)):
        shares[max(range(len(sizes)), key=lambda pool: needs[pool] / shares[pool])] += 1
    return [list(tables[end - share : end]) for share, end in zip(shares, accumulate(shares), strict=True)]


def pool_name(index: int) -> str:
    """A, B … Z, AA, AB …"""
    before, letter = divmod(index, 26)
    return (pool_name(before - 1) if before else "") + chr(ord("A") + letter)
