"""How many go from each flight to each flight of the next stage, and the places that they play for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from seeding.formats.engine.estimates import StageEstimate
from seeding.formats.engine.formats import Intake, StagePlan, Take
from seeding.formats.engine.sizes import keeps_flights, own_intakes


@dataclass(frozen=True)
class Flight:
    plan: StagePlan
    # The size of each of its pools, by the pool's index in the stage.
    pools: dict[int, int]
    # How many come from each flight of the stage before.
    sources: dict[int, int]
    # The best place in the event that it plays for. None if that depends on where its entrants came from.
    first_place: int | None

    @property
    def size(self) -> int:
        return sum(self.pools.values())


class _Finisher(NamedTuple):
    """A place in a pool. They sort from best to worst."""

    flight: int
    place: int
    pool: int


def flows(stages: Sequence[StageEstimate], entrants: int) -> list[list[Flight]]:
    """Each stage's flights, A first. One that sits the stage out has a size of 0."""
    before = [Flight(stages[0].plan, {0: entrants}, {}, 1)]
    found: list[list[Flight]] = []
    for stage in stages:
        before = _flights(stage, before)
        found.append(before)
    return found


def _flights(stage: StageEstimate, before: list[Flight]) -> list[Flight]:
    plan = stage.plan
    flights = [{pool: stage.sizes[pool] for pool in own} for own in plan.flights_among(len(stage.sizes))]
    sizes = [sum(pools.values()) for pools in flights]
    if keeps_flights(plan, len(before)):
        sources = [{index: size} if size else {} for index, size in enumerate(sizes)]
        places = [flight.first_place for flight in before]
    else:
        sources = _sources(plan, sizes, before)
        places = list(accumulate(sizes, initial=1))
        if plan.intake.take == Take.EACH_POOL and len(before) > 1:
            places = [1, *(None for _ in sizes)]
    return [
        Flight(plan.for_flight(index), pools, sources[index], places[index])
        for index, pools in enumerate(flights)
    ]


def _sources(plan: StagePlan, sizes: list[int], before: list[Flight]) -> list[dict[int, int]]:
    everyone = [
        _Finisher(index, place, pool)
        for index, flight in enumerate(before)
        for pool, size in flight.pools.items()
        for place in range(size)
    ]
    left, intakes = _by_claim(everyone, plan.intake)[: sum(sizes)], own_intakes(plan)
    sources = []
    for index, size in enumerate(sizes):
        if intakes:
            left = _by_claim(left, intakes[index] if index < len(intakes) else Intake())
        sources.append(dict(Counter(each.flight for each in left[:size])))
        left = left[size:]
    return sources


def _by_claim(finishers: list[_Finisher], intake: Intake) -> list[_Finisher]:
    direct, others = list[_Finisher](), list[_Finisher]()
    taken = Counter[int]()
    for each in sorted(finishers):
        taken[each.pool] += 1
        (direct if intake.take == Take.EACH_POOL and taken[each.pool] <= intake.count else others).append(
            each
        )
    return direct + others
