"""How well ratings from earlier results predict a later event, and what that does for its draw.

python3 run.py -m benchmarks.ratings                                 # an invented circuit
python3 run.py -m benchmarks.ratings results.csv WCC 2018-06-02      # one event of a results file
"""

import argparse
import datetime
import math
import random
import time
from collections.abc import Sequence
from statistics import correlation, fmean, pstdev

import django
from django.conf import settings

from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.engine.strength import Basis, Candidate, assess_field
from seeding.ratings.services.history_files import read_history
from seeding.rotation.engine.contenders import Contender
from seeding.rotation.engine.draw import METHODS, draw
from tournaments.likeness import name_key
from tournaments.sheets import SheetError, Source


def invent_circuit(players: int, seed: int = 1) -> list[PastEvent]:
    """Three years of monthly events, which the strong attend more often, and then an open championship."""
    rng = random.Random(seed)
    skill = {f"player {number}": rng.gauss(0, 0.6) for number in range(players)}

    def play(name: str, month: int, field: list[str]) -> PastEvent:
        points = dict.fromkeys(field, 0.0)
        for _ in range(10):
            rng.shuffle(field)
            for one, other in zip(field[::2], field[1::2], strict=True):
                won = sum(rng.random() < 1 / (1 + math.exp(skill[other] - skill[one])) for _ in range(4))
                points[one] += 2 * won
                points[other] += 8 - 2 * won
        results = tuple(PastResult((each,), None, "prelim", 10, points[each]) for each in field)
        return PastEvent(name, datetime.date(2024 + month // 12, month % 12 + 1, 1), results)

    def turnout(size: int, keenness: float) -> list[str]:
        return sorted(skill, key=lambda each: rng.gauss(-keenness * skill[each], 1))[: size // 2 * 2]

    circuit = [play("Open", month, turnout(players // 10, 2)) for month in range(36)]
    return [*circuit, play("Championship", 36, turnout(players // 4, 0.5))]


def largest_pool(event: PastEvent) -> list[PastResult]:
    pools = [
        [each for each in event.results if each.pool == name]
        for name in {r.pool for r in event.results} - {""}
    ]
    return max(pools, key=len, default=[])


def real_spread(contenders: Sequence[Contender], played: Sequence[float], method: str, seed: int) -> float:
    """The standard deviation, over entrants, of how well their opponents really played."""
    drawn = draw(contenders, min(10, len(contenders) // 2), seed=seed, method=method)
    met = drawn.rotation.opponents(drawn.seating)
    return pstdev(fmean(played[each] for each in opponents) for opponents in met.values())


def report(history: Sequence[PastEvent], event: PastEvent, seeds: int) -> None:
    pool = largest_pool(event)
    played = [(each.points or 0) / (each.games or 1) for each in pool]
    started = time.process_time()
    field = [Candidate(key, each.players) for key, each in enumerate(pool)]
    assessed = assess_field(field, history, event.date, cues=event.division == "cues").by_id
    seconds = time.process_time() - started
    known = [key for key, each in assessed.items() if each.basis != Basis.NONE]
    if len(known) < 3:
        raise SystemExit(f"{event.name} needs a pool with points, and earlier results for its players.")
    ratings = [each.rating or 0 for each in assessed.values()]
    contenders = [Contender(key, rating=each.rating, rank=each.rank) for key, each in assessed.items()]
    spreads = {
        method: fmean(real_spread(contenders, played, method, seed) for seed in range(seeds))
        for method in METHODS
    }
    among_known = correlation([ratings[key] for key in known], [played[key] for key in known])
    rows = {
        "Entrants": f"{len(pool)}",
        "With no record": f"{len(pool) - len(known)}",
        "Earlier results": f"{sum(len(each.results) for each in history if each.date < event.date)}",
        "CPU time to rate (s)": f"{seconds:.2f}",
        "Correlation with points a game": f"{correlation(ratings, played):.2f}",
        "  among those with a record": f"{among_known:.2f}",
        **{
            f"Real spread, {name} / random": f"{spreads[name] / spreads['random']:.2f}"
            for name in METHODS
            if name != "random"
        },
    }
    print(f"{event.name}, {event.date}; {seeds} seeds")
    for label, value in rows.items():
        print(f"  {label:<34}{value:>8}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", nargs="?", help="a file in the Results layout")
    parser.add_argument("tournament", nargs="?", default="WCC")
    parser.add_argument("date", nargs="?", type=datetime.date.fromisoformat, help="its latest, if left out")
    parser.add_argument("--seeds", type=int, default=30)
    parser.add_argument("--players", type=int, default=320, help="the size of the invented circuit")
    arguments = parser.parse_args()
    if not arguments.results:
        circuit = invent_circuit(arguments.players)
        report(circuit, circuit[-1], arguments.seeds)
        return
    settings.configure()
    django.setup()
    try:
        history = [
            each.renamed(name_key) for each in read_history(Source.from_path(arguments.results)).events
        ]
    except SheetError as error:
        parser.error(str(error))
    named = [
        each for each in history if each.name == arguments.tournament and arguments.date in (None, each.date)
    ]
    if not named:
        parser.error(f"{arguments.results} has no such event.")
    report(history, max(named, key=lambda each: (each.date, len(each.results))), arguments.seeds)


if __name__ == "__main__":
    main()
