"""Checks on a schedule that share no code with whatever made it."""

from collections import Counter, namedtuple

from tournaments.models import Game

Row = namedtuple("Row", "number a b table wave")


def rows_of(pool):
    return [Row(g.number, g.side_a_id, g.side_b_id, g.table, g.wave) for g in Game.objects.filter(pool=pool)]


def played(rows):
    return [row for row in rows if row.a is not None and row.b is not None]


def meetings_of(rows):
    return Counter(frozenset((row.a, row.b)) for row in played(rows))


def sit_outs_of(rows):
    return Counter(row.b if row.a is None else row.a for row in rows if None in (row.a, row.b))


def faults_in(rows, tables=None, times=1):
    """Everything that would stop `rows` being played, in words."""
    people = Counter((row.number, side) for row in rows for side in (row.a, row.b) if side is not None)
    boards = Counter((row.number, row.wave, row.table) for row in played(rows) if row.table)
    faults = [f"{who} is in game {number} twice" for (number, who), n in people.items() if n > 1]
    faults += [f"table {t} is booked twice in game {number}" for (number, _, t), n in boards.items() if n > 1]
    faults += [f"{set(pair)} meet {n} times" for pair, n in meetings_of(rows).items() if n > times]
    if tables is not None:
        faults += [f"{row} is not at an open table" for row in played(rows) if row.table not in tables]
    return faults
