"""One number for everyone's strength, from ratings, a ranking or tiers alone."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from statistics import NormalDist, fmean, median, pstdev

from seeding.rotation.engine.contenders import Contender

# The search counts in whole numbers, this many to a standard deviation, so every machine rounds alike.
UNIT = 1024


def _from_order(contenders: Sequence[Contender], tiers: Mapping[int, int | None]) -> dict[int, float]:
    """Lay the field along a bell curve, where the best few are further apart than those in the middle."""

    def standing(each: Contender) -> tuple[bool, int, bool, int]:
        tier = tiers.get(each.key)
        return not tier, tier or 0, each.rank is None, each.rank or 0

    strengths: dict[int, float] = {}
    for _, level in groupby(sorted(contenders, key=standing), key=standing):
        keys = [each.key for each in level]
        share_above = (len(strengths) + len(keys) / 2) / len(contenders)
        strengths |= dict.fromkeys(keys, -NormalDist().inv_cdf(share_above))
    return strengths


def estimate_strengths(contenders: Sequence[Contender], tiers: Mapping[int, int | None]) -> dict[int, float]:
    """Ratings as they are. An entrant without one counts as typical of their tier."""
    rated = {each.key: each.rating for each in contenders if each.rating is not None}
    order = _from_order(contenders, tiers)
    if len(set(rated.values())) < 2:
        return order
    by_tier: dict[int, list[float]] = {}
    for key, rating in rated.items():
        by_tier.setdefault(tiers.get(key) or 0, []).append(rating)
    # Where nobody in a tier is rated, its place in the order is turned into the ratings' scale.
    scale = pstdev(rated.values())
    offset = fmean(rating - scale * order[key] for key, rating in rated.items())
    typical = {tier: median(ratings) for tier, ratings in by_tier.items()}
    return {
        key: rated.get(key, typical.get(tiers.get(key) or 0, offset + scale * order[key]))
        for key in (each.key for each in contenders)
    }


def in_units(strengths: Mapping[int, float]) -> dict[int, int]:
    """Whole numbers round a mean of 0."""
    largest = max(map(abs, strengths.values())) or 1.0
    shrunk = [strength / largest for strength in strengths.values()]
    mean, deviation = fmean(shrunk), pstdev(shrunk) or 1.0
    return {
        key: round(UNIT * (value - mean) / deviation) for key, value in zip(strengths, shrunk, strict=True)
    }
