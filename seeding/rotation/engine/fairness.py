"""Measuring how evenly a seating shares out strong and weak opponents."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean, pstdev

from seeding.rotation.engine.contenders import Contender
from seeding.rotation.engine.draw import draw
from seeding.rotation.engine.rotation import Rotation, Seating

# How many draws by another method are made to find what it typically gives.
TRIAL_DRAWS = 15


def difficulties(rotation: Rotation, seating: Seating, strengths: Mapping[int, float]) -> dict[int, float]:
    """The mean strength of each entrant's opponents. Someone who has only byes is left out."""
    return {
        key: fmean(strengths[other] for other in others)
        for key, others in rotation.opponents(seating).items()
        if others
    }


def spread(rotation: Rotation, seating: Seating, strengths: Mapping[int, float]) -> float:
    """The standard deviation, over entrants, of the mean strength of their opponents."""
    return pstdev(difficulties(rotation, seating, strengths).values() or [0.0])


@dataclass(frozen=True)
class Typical:
    """What a method gives a field: its mean spread, and the difficulties in the draw nearest to that."""

    spread: float
    difficulties: tuple[float, ...]


@lru_cache(maxsize=16)
def typical_draw(
    contenders: tuple[Contender, ...],
    strengths: tuple[float, ...],
    rotation: Rotation,
    method: str,
    pattern: str,
) -> Typical:
    """`strengths` are in the order of `contenders`. Pins and groups are set aside."""
    free = [replace(each, pin=None, apart=()) for each in contenders]
    by_key = {each.key: strength for each, strength in zip(contenders, strengths, strict=True)}
    draws = (
        draw(free, rotation.games, seed=seed, method=method, pattern=pattern, may_skip=rotation.may_skip)
        for seed in range(TRIAL_DRAWS)
    )
    trials = [tuple(difficulties(each.rotation, each.seating, by_key).values()) for each in draws]
    spreads = [pstdev(trial) for trial in trials]
    mean = fmean(spreads)
    nearest = min(range(TRIAL_DRAWS), key=lambda trial: abs(spreads[trial] - mean))
    return Typical(mean, trials[nearest])


def played_difficulties(games: Iterable[tuple[int, int, int, int]]) -> dict[int, float]:
    """For each entrant, the points a game that their opponents scored against everyone else.

    A game is two keys and their points. Leaving the entrant's own games out stops a strong player from
    making their opponents look weak.
    """
    scored: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for one, other, points, other_points in games:
        scored[one].append((other, points))
        scored[other].append((one, other_points))

    def elsewhere(opponent: int, key: int) -> Sequence[int]:
        return [points for against, points in scored[opponent] if against != key]

    forms = {
        key: [fmean(scores) for opponent, _ in mine if (scores := elsewhere(opponent, key))]
        for key, mine in scored.items()
    }
    return {key: fmean(form) for key, form in forms.items() if form}
