"""Spread, time and memory of the three ways to seat a rotation, and what noisy ratings cost."""

import time
from dataclasses import replace
from random import Random
from statistics import fmean

import psutil

from seeding.rotation.engine.contenders import Contender
from seeding.rotation.engine.draw import METHODS, Draw, draw
from seeding.rotation.engine.fairness import spread
from seeding.rotation.engine.repair import repair

GAMES = 10
NO_SHOWS = 5
SIZES = (48, 99, 128, 400, 1280)
# The ratings' error, in standard deviations of true strength.
NOISES = (0.0, 0.25, 0.5, 1.0, 2.0)
NOISY_FIELDS = 8
# A single draw by these methods is too much a matter of luck to measure.
REPEATS = {"balanced": 1, "wcc": 10, "random": 10}


def strengths(size: int, random: Random) -> dict[int, float]:
    return {key: random.gauss(0, 1) for key in range(size)}


def after_no_shows(drawn: Draw, field: list[Contender], truth: dict[int, float], method: str) -> float:
    random, tiered = Random(0), [replace(each, tier=drawn.tiers[each.key]) for each in field]
    repairs = (
        repair(drawn.rotation, drawn.seating, tiered, random.sample(list(truth), NO_SHOWS), method=method)
        for _ in range(10 // REPEATS[method])
    )
    return fmean(spread(each.rotation, each.seating, truth) for each in repairs)


def measure(size: int, method: str) -> str:
    truth = strengths(size, Random(size))
    field = [Contender(key, rating=rating) for key, rating in truth.items()]
    process, memory = psutil.Process(), list[int]()

    def watch(_fraction: float) -> None:
        memory.append(process.memory_info().rss)

    started = time.perf_counter()
    draws = [draw(field, GAMES, seed=seed, method=method, progress=watch) for seed in range(REPEATS[method])]
    seconds = (time.perf_counter() - started) / len(draws)
    before = fmean(spread(each.rotation, each.seating, truth) for each in draws)
    after = fmean(after_no_shows(each, field, truth, method) for each in draws)
    return f"{size:>8} {method:>9} {before:>7.3f} {after:>15.3f} {seconds:>8.2f} {max(memory) / 2**20:>5.0f}"


def with_noise(noise: float) -> str:
    """Seated by noisy ratings and judged by true strength, as a share of a random draw's spread."""
    spreads: dict[str, list[float]] = {method: [] for method in METHODS}
    for number in range(NOISY_FIELDS):
        random = Random(number)
        truth = strengths(128, random)
        field = [Contender(key, rating=value + noise * random.gauss(0, 1)) for key, value in truth.items()]
        for method, found in spreads.items():
            draws = (draw(field, GAMES, seed=seed, method=method) for seed in range(REPEATS[method]))
            found += [spread(each.rotation, each.seating, truth) for each in draws]
    wcc, balanced = (fmean(spreads[method]) / fmean(spreads["random"]) for method in ("wcc", "balanced"))
    return f"{noise:>12.2f} {wcc:>6.2f} {balanced:>9.2f}"


def main() -> None:
    print(f"{'Entrants':>8} {'Method':>9} {'Spread':>7} {'After no-shows':>15} {'Seconds':>8} {'MB':>5}")
    for size in SIZES:
        for method in reversed(METHODS):
            print(measure(size, method))
    print(f"\n{'Rating error':>12} {'wcc':>6} {'balanced':>9}")
    for noise in NOISES:
        print(with_noise(noise))


if __name__ == "__main__":
    main()
