"""Who goes from one stage to the next, where to, and which ties stand in the way."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import accumulate, groupby

from scoring.engine.criteria import Context, ShootoutOrder
from scoring.engine.tally import Tally
from seeding.formats.engine.filling import fill_pools
from seeding.formats.engine.formats import Fill, FormatError, Kind, StagePlan, Take
from seeding.formats.engine.sizes import pool_sizes
from seeding.pairing.brackets import keep_pools_apart

#: Points and then 20s, per game: what can be compared between pools.
Merit = tuple[Fraction, Fraction]


@dataclass(frozen=True)
class Finisher:
    entrant: int
    pool: int
    # In their own pool. Those still level share one.
    rank: int
    merit: Merit


Group = list[Finisher]


@dataclass(frozen=True)
class StageFinish:
    """How a stage ended. Those who left it are not listed."""

    pools: Sequence[Sequence[Finisher]]
    # Whether pool A is a class above pool B.
    ranked: bool = False
    shootouts: Sequence[ShootoutOrder] = ()
    # Those who played it and have since gone home.
    gone: Collection[int] = ()

    def groups(self, pool: Sequence[Finisher]) -> list[Group]:
        """One pool from first to last, with those who are level together."""
        levels = groupby(pool, key=lambda each: each.rank)
        return [group for _, level in levels for group in self._settled([list(level)])]

    def overall(self, *, skip: int = 0) -> list[Group]:
        """All the pools as one list, without the first `skip` of each.

        Parallel pools are compared by merit, but nobody has more merit than someone above them in their pool.
        """
        pools = [_after(self.groups(pool), skip) for pool in self.pools]
        if self.ranked:
            return [group for pool in pools for group in pool]
        return self._merged(
            (merit, group)
            for pool in pools
            for group, merit in zip(pool, accumulate((group[0].merit for group in pool), min), strict=True)
        )

    def by_merit(self) -> list[Group]:
        """Parallel pools as they are placed: a pool's own order parts only those of the same merit."""
        return self._merged(
            (merit, [each for each in group if each.merit == merit])
            for pool in self.pools
            for group in self.groups(pool)
            for merit in {each.merit for each in group}
        )

    def _merged(self, groups: Iterable[tuple[Merit, Group]]) -> list[Group]:
        level: dict[Merit, list[Group]] = defaultdict(list)
        for merit, group in groups:
            level[merit].append(group)
        return [group for merit in sorted(level, reverse=True) for group in self._settled(level[merit])]

    def _settled(self, groups: list[Group]) -> list[Group]:
        """Part level groups by their shootouts. Those of one pool come best first, and keep that order."""
        level = flatten(groups)
        if len(groups) > 1 and len({each.pool for each in level}) == 1:
            return [part for group in groups for part in self._settled([group])]
        places = self._shootout_places(groups)
        parts = [
            [part for group in groups if (part := [each for each in group if places[each.entrant] == place])]
            for place in sorted(set(places.values()))
        ]
        return [level] if len(parts) == 1 else [group for part in parts for group in self._settled(part)]

    def _shootout_places(self, groups: list[Group]) -> dict[int, int]:
        """Someone who has gone cannot shoot out. They come last, and hold nobody in their pool back."""
        ids = [each.entrant for each in flatten(groups)]
        shootout = Context({}, self.shootouts).shootout_among([Tally(each) for each in ids])
        shootout = shootout or ShootoutOrder({each: each in self.gone for each in ids}, absent=self.gone)
        places: dict[int, int] = {}
        worst_above: dict[int, int] = defaultdict(int)
        for group in groups:
            pool = group[0].pool
            own = {each.entrant: max(shootout.places[each.entrant], worst_above[pool]) for each in group}
            taken = (place for entrant, place in own.items() if entrant not in shootout.absent)
            worst_above[pool] = max(taken, default=worst_above[pool])
            places |= own
        return places


def _after(groups: Sequence[Group], skip: int) -> list[Group]:
    skipped = flatten(groups)[:skip]
    return [rest for group in groups if (rest := [each for each in group if each not in skipped])]


def flatten(groups: Iterable[Group]) -> list[Finisher]:
    return [each for group in groups for each in group]


@dataclass(frozen=True)
class LineUp:
    """The next stage's pools or brackets, each best first."""

    pools: list[list[int]]
    # Each qualifier who has gone home, and who takes their place if anyone is left to.
    replaced: dict[int, int | None]
    # Those who did not go through, best first.
    reserves: list[int]
    # Ties that decide who goes through or to which pool, and those that decide only a bracket's seeds.
    ties: list[list[int]]
    seeding_ties: list[list[int]]


def fill_of(plan: StagePlan) -> Fill:
    return Fill.BLOCKS if plan.is_ranked else plan.fill


def is_by_lot(plan: StagePlan) -> bool:
    """Whether it is all the same where in the list a qualifier stands."""
    return plan.kind == Kind.SWISS or fill_of(plan) == Fill.RANDOM


def is_in_classes(plan: StagePlan) -> bool:
    """Whether one list is cut into A, B …, so that a reserve in an empty seat might pass a whole class."""
    return plan.is_ranked and not plan.flights and plan.pools != 1


def line_up(finish: StageFinish, plan: StagePlan, seed: int, *, close_ranks: bool = False) -> LineUp:
    """Send a stage's finishers on to the stage `plan`.

    The next in rank takes the very place of a qualifier who has gone, so the others keep theirs. With
    `close_ranks`, everyone below moves up instead.
    """
    gone = finish.gone
    if close_ranks:
        present = [[each for each in pool if each.entrant not in gone] for pool in finish.pools]
        finish = replace(finish, pools=present)
    order, level = _qualifying_order(finish, plan)
    sizes = pool_sizes(plan, [len(pool) for pool in finish.pools])
    through, rest = order[: sum(sizes)], order[sum(sizes) :]
    replaced = _replacements(plan, through, [each for each in rest if each.entrant not in gone], gone)
    pools = [
        [each for entrant in pool if (each := replaced.get(entrant, entrant)) is not None]
        for pool in _fill(finish, plan, through, sizes, seed)
    ]
    # A flight may be left with one entrant or none: it cannot borrow from another class.
    if not plan.flights and min(map(len, pools)) < 2:
        raise FormatError(f"{plan.name} would have a pool with nobody to play. Move those below up instead.")

    where = {each: 0 if is_by_lot(plan) else index for index, pool in enumerate(pools) for each in pool}
    tied = [[each.entrant for each in group if each.entrant not in gone] for group in level]
    ties = [tie for tie in tied if len({where.get(each) for each in tie}) > 1]
    seeded = [tie for tie in tied if len(tie) > 1 and tie not in ties and tie[0] in where]
    reserves = [each.entrant for each in rest if each.entrant not in where and each.entrant not in gone]
    return LineUp(pools, replaced, reserves, ties, seeded if plan.kind == Kind.KNOCKOUT else [])


def _qualifying_order(finish: StageFinish, plan: StagePlan) -> tuple[list[Finisher], list[Group]]:
    """Everyone in the order of their claim to a place, and the groups in it that are level."""
    count = plan.intake.count if plan.intake.take == Take.EACH_POOL else 0
    others = finish.overall(skip=count)
    if not count:
        return flatten(others), others
    pools = [finish.groups(pool) for pool in finish.pools]
    top = [(place, each) for pool in pools for place, each in enumerate(flatten(pool)[:count])]
    if not finish.ranked:
        top.sort(key=lambda placed: (-placed[0], placed[1].merit), reverse=True)
    direct = [each for _, each in top]
    level = [group for pool in pools for group in pool if group[0] in direct]
    unsettled = flatten(level)
    level += [group for group in others if not all(each in unsettled for each in group)]
    return direct + flatten(others), level


def _replacements(
    plan: StagePlan, through: list[Finisher], reserves: list[Finisher], gone: Collection[int]
) -> dict[int, int | None]:
    by_pool = plan.flights or plan.intake.take == Take.EACH_POOL
    wildcards = through[len(through) - plan.intake.wildcards :] if plan.intake.wildcards else []
    replaced: dict[int, int | None] = {}
    for leaver in (each for each in through if each.entrant in gone):
        own_pool = by_pool and leaver not in wildcards
        heir = next((each for each in reserves if not own_pool or each.pool == leaver.pool), None)
        replaced[leaver.entrant] = heir.entrant if heir else None
        if heir:
            reserves.remove(heir)
    return replaced


def _fill(
    finish: StageFinish, plan: StagePlan, through: list[Finisher], sizes: list[int], seed: int
) -> list[list[int]]:
    if plan.flights:
        return [[each.entrant for each in through if each.pool == index] for index in range(len(sizes))]
    filled = fill_pools([each.entrant for each in through], sizes, fill_of(plan), seed)
    if plan.kind != Kind.KNOCKOUT or plan.intake.take != Take.EACH_POOL or finish.ranked or plan.page:
        return filled
    origins = {
        each.entrant: (each.pool, place)
        for pool in finish.pools
        for place, each in enumerate(flatten(finish.groups(pool)), 1)
    }
    return [keep_pools_apart(seeds, origins) for seeds in filled]
