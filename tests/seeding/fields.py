"""Fields for the seating engines, and a hall that plays a seating out without their help."""

from collections import defaultdict, deque
from random import Random
from statistics import fmean, pstdev

from seeding.rotation.engine.contenders import Contender
from tests.seeding.verifier import Row


def ladder(size):
    """Entrant 1 is the strongest."""
    return [Contender(key, f"Player {key}", rating=2000.0 - key) for key in range(1, size + 1)]


def bell_curve(size, seed=0):
    random = Random(seed)
    return [Contender(key, f"Player {key}", rating=random.gauss(0, 2)) for key in range(1, size + 1)]


def walk(seating, tables, games):
    """The games, found by moving two lines of people round the hall."""
    ups, downs = (deque(seating.get((t, moves)) for t in range(1, tables + 1)) for moves in ("up", "down"))
    rows = []
    for game in range(1, games + 1):
        sitting = enumerate(zip(ups, downs, strict=True), 1)
        rows += [Row(game, up, down, table, 1) for table, (up, down) in sitting if up or down]
        ups.rotate(1)
        downs.rotate(-2 if 2 * game == tables else -1)
    return rows


def met(result):
    """Each entrant's opponents in a draw or a repair."""
    opponents = defaultdict(list)
    for row in walk(result.seating, result.rotation.tables, result.rotation.games):
        if row.a and row.b:
            opponents[row.a].append(row.b)
            opponents[row.b].append(row.a)
    return opponents


def tiers_met(drawn):
    return [sorted(drawn.tiers[other] or 0 for other in others) for others in met(drawn).values()]


def spread_of(result, field):
    ratings = {each.key: each.rating for each in field}
    return pstdev(fmean(ratings[other] for other in others) for others in met(result).values())


def codes(result):
    return [note.code for note in result.notes]
