"""How many come into a stage, and the size of its pools.

`before` is always the sizes of the pools in the stage before, or the whole field as one pool, and `flights`
says which of those pools make up each flight.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

from seeding.formats.engine.formats import FormatError, Intake, StagePlan, Take, flights_among
from seeding.formats.engine.splitting import even_split
from seeding.kinds import kind_of
from tournaments.messages import MessageType

_TOO_FEW = MessageType(
    "format.too_few",
    "%(stage)s needs at least 2 entrants, and would have %(entrants)d. "
    "Add entrants, let more go through, or remove the stage.",
)
_NO_TABLES = MessageType("format.no_tables", "The event has no table to play at. Add tables.")


def intake_size(intake: Intake, before: Sequence[int]) -> int:
    """How many go through. A small field sends everyone it has."""
    if intake.take == Take.OVERALL:
        return min(intake.count, sum(before))
    if intake.take == Take.EACH_POOL:
        return min(sum(min(intake.count, size) for size in before) + intake.wildcards, sum(before))
    return sum(before)


def keeps_flights(plan: StagePlan, flights: int) -> bool:
    """Whether each of so many flights plays on by itself.

    The best of each flight, cut in blocks into as many pools, come to the same thing as `plan.flights`.
    """
    from_each = plan.intake.take == Take.EACH_POOL and not plan.intake.wildcards
    as_many = plan.is_ranked and 1 < flights == plan.pools and plan.top_pools == 1 and not plan.sizes
    return plan.flights or (from_each and as_many)


def own_intakes(plan: StagePlan) -> list[Intake]:
    """Of the flights, from A down, that pick their entrants from those who go through. The rest follow."""
    return [own["intake"] for own in takewhile(lambda own: "intake" in own, plan.by_flight)]


def pool_sizes(plan: StagePlan, before: Sequence[int], flights: Sequence[range] = ()) -> list[int]:
    """The sizes of a stage's pools or brackets. A flight that sits it out has 0, if a lower one plays."""
    flights = flights or flights_among(len(before), ranked=plan.flights)
    if keeps_flights(plan, len(flights)):
        intakes = [plan.for_flight(index).intake for index in range(len(flights))]
        while intakes and intakes[-1].is_nobody:
            intakes.pop()
        sizes = [
            intake_size(intake, [before[pool] for pool in flight])
            for intake, flight in zip(intakes, flights, strict=False)
        ]
        _require_two(plan, sum(sizes))
        return sizes
    entrants = intake_size(plan.intake, before)
    _require_two(plan, entrants)
    if not (picked := _picked_sizes(plan, before, flights, entrants)):
        return kind_of(plan.kind).pool_sizes(plan, entrants)
    rest = entrants - sum(picked)
    if rest == 1:
        picked[-1], rest = picked[-1] + 1, 0
    sizes = even_split(picked[0], min(plan.top_pools, picked[0] // 2)) + picked[1:]
    lower = replace(
        plan,
        intake=Intake(),
        pools=plan.pools and max(1, plan.pools - len(sizes)),
        sizes=plan.sizes[len(sizes) :],
        top_pools=0,
    )
    return sizes + (kind_of(plan.kind).pool_sizes(lower, rest) if rest else [])


def _require_two(plan: StagePlan, entrants: int) -> None:
    if entrants < 2:
        raise FormatError(_TOO_FEW(stage=plan.name, entrants=entrants))


def _picked_sizes(
    plan: StagePlan, before: Sequence[int], flights: Sequence[range], entrants: int
) -> list[int]:
    """The size of each flight that has an intake of its own, as far as the entrants last."""
    left, sizes = list(before), list[int]()
    if plan.intake.take == Take.EACH_POOL:
        left = [min(size, plan.intake.count + plan.intake.wildcards) for size in left]
    elif len(flights) > 1:
        left = [left[pool] for flight in flights if sum(left[: flight.start]) < entrants for pool in flight]
    for intake in own_intakes(plan):
        if (room := entrants - sum(sizes)) < 2:
            break
        sizes.append(max(2, min(intake_size(intake, left), room)))
        if intake.take == Take.EACH_POOL:
            left = [max(0, size - intake.count) for size in left]
    return sizes


def cuts(
    following: StagePlan | None, sizes: Sequence[int], *, ranked: bool = False, top_pools: int = 1
) -> list[list[int]]:
    """For each pool, the places after which a line decides who goes where in the `following` stage."""
    if following is None or sum(sizes) < 2:
        return [[] for _ in sizes]
    flights = flights_among(len(sizes), ranked=ranked, top_pools=top_pools)
    if keeps_flights(following, len(flights)):
        counts = [following.for_flight(index).intake.count for index, own in enumerate(flights) for _ in own]
        return [[count] if 0 < count < size else [] for count, size in zip(counts, sizes, strict=True)]
    by_place = takewhile(lambda intake: intake.take == Take.EACH_POOL, own_intakes(following))
    places = list(accumulate(intake.count for intake in by_place))
    if following.intake.take == Take.EACH_POOL and len(sizes) > 1:
        return [_within([*places, following.intake.count], size) for size in sizes]
    lines = _lines(following, sizes, flights)
    found: list[list[int]] = []
    for flight in flights:
        # A line through pools that are played side by side is in their table together, not in any one.
        above = sum(sizes[: flight.start])
        own = places if len(flight) > 1 else [line - above for line in lines]
        found += [_within(own, sizes[pool]) for pool in flight]
    return found


def _within(lines: Sequence[int], size: int) -> list[int]:
    return sorted({line for line in lines if 0 < line < size})


def _lines(following: StagePlan, sizes: Sequence[int], flights: Sequence[range]) -> list[int]:
    """Where each flight of the `following` stage ends, in one list of everyone."""
    through = intake_size(following.intake, sizes)
    if not following.is_ranked or through < 2:
        return [through]
    ends = list(accumulate(pool_sizes(following, sizes, flights)))
    return [ends[flight[-1]] for flight in following.flights_among(len(ends))]


def overall_cuts(following: StagePlan | None, sizes: Sequence[int], *, ranked: bool = False) -> list[int]:
    """The lines through a table of parallel pools together. None unless that table decides who goes where."""
    if following is None or ranked or len(sizes) < 2 or following.flights:
        return []
    if any(each.intake.take == Take.EACH_POOL for each in following.variants):
        return []
    return cuts(following, [sum(sizes)])[0]


def tables_of_pools(plan: StagePlan, sizes: Sequence[int], tables: Sequence[int]) -> list[list[int]]:
    """`share_tables`, however many people a table of each pool takes."""
    flights = [(plan.for_flight(index), size) for index, size in enumerate(sizes)]
    return share_tables(
        [size and max(2 * kind_of(own.kind).boards(own, size), 1) for own, size in flights], tables
    )


def share_tables(sizes: Sequence[int], tables: Sequence[int]) -> list[list[int]]:
    """Give each pool a run of neighbouring tables. When there are too few, the busiest pools come first.

    With more pools than tables, several have the same one and take turns at it. An empty pool has none.
    """
    if 0 in sizes:
        given = iter(share_tables([size for size in sizes if size], tables))
        return [next(given) if size else [] for size in sizes]
    if not tables:
        raise FormatError(_NO_TABLES())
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
