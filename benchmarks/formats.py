"""How long whole events take to simulate, and a Swiss game to pair.

An event is timed as the whole command on an empty data folder, so start-up and migrations are included.
"""

import json
import sys
import time
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.swiss import play
from seeding.pairing.swiss import SwissEntrant, first_game, next_game
from tests.harness.processes import twenties

EVENTS = [("wcc-singles", 128), ("wcc-doubles", 68), ("nca-singles", 43)]
SWISS_ENTRANTS = 256


def simulated(preset: str, entrants: int) -> tuple[int, float]:
    """The matches played, and the seconds taken."""
    with TemporaryDirectory() as folder:
        start = time.perf_counter()
        options = "--format", preset, "--entrants", entrants, "--seed", 1, "--data-dir", folder, "--json"
        done = twenties("simulate", *options)
        seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr)
    return sum(stage["matches"] for stage in json.loads(done.stdout)["stages"]), seconds


def second_swiss_game() -> float:
    """The first game needs no matching. `benchmarks.swiss` times later games and other sizes."""
    field = {number: SwissEntrant(number) for number in range(SWISS_ENTRANTS)}
    play(field, first_game(list(field)), Random(1))
    start = time.perf_counter()
    next_game(sorted(field.values(), key=lambda each: -each.points), games_after=2)
    return time.perf_counter() - start


def main() -> None:
    print(f"{'Work':<24} {'Entrants':>8} {'Matches':>8} {'Seconds':>8}")
    for preset, entrants in EVENTS:
        matches, seconds = simulated(preset, entrants)
        print(f"{f'Simulate {preset}':<24} {entrants:>8} {matches:>8} {seconds:>8.1f}", flush=True)
    print(
        f"{'Pair a Swiss game':<24} {SWISS_ENTRANTS:>8} {SWISS_ENTRANTS // 2:>8} {second_swiss_game():>8.1f}"
    )


if __name__ == "__main__":
    main()
