"""Sharing a ranked list of entrants among pools."""

import random
from collections.abc import Mapping, Sequence
from itertools import cycle

from seeding.formats.engine.formats import Fill


def deal(sizes: Sequence[int], fill: Fill, top_pools: int = 1) -> list[int]:
    """The pool that each place in the list goes to. In blocks, the first `top_pools` share theirs, snaked."""
    if fill == Fill.BLOCKS:
        lower = [pool for pool, size in enumerate(sizes) for _ in range(size) if pool >= top_pools]
        return deal(sizes[:top_pools], Fill.SNAKE) + lower
    pools = list(range(len(sizes)))
    turns = cycle(pools + pools[::-1] if fill == Fill.SNAKE else pools)
    room, dealt = list(sizes), []
    while any(room):
        pool = next(turns)
        if room[pool]:
            room[pool] -= 1
            dealt.append(pool)
    return dealt


def fill_pools(
    ranked: Sequence[int],
    sizes: Sequence[int],
    fill: Fill,
    seed: int,
    tiers: Mapping[int, int] | None = None,
    *,
    top_pools: int = 1,
) -> list[list[int]]:
    """Each pool's entrants, best first.

    `Fill.TIERS` draws at random within each of the `tiers`. Where nobody has one, the tiers are bands by
    rank with one entrant for each pool.
    """
    place = {entrant: index for index, entrant in enumerate(ranked)}
    order = list(ranked)
    if fill in (Fill.RANDOM, Fill.TIERS):
        random.Random(seed).shuffle(order)
    if fill == Fill.TIERS:
        bands = tiers or {entrant: index // len(sizes) for entrant, index in place.items()}
        order.sort(key=lambda entrant: (entrant not in bands, bands.get(entrant, 0)))
    pools: list[list[int]] = [[] for _ in sizes]
    for entrant, pool in zip(order, deal(sizes, fill, top_pools), strict=True):
        pools[pool].append(entrant)
    return [sorted(pool, key=place.__getitem__) for pool in pools]
