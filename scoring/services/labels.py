"""What a standings table needs to say beside its figures, on a phone, a screen or paper."""

from collections import Counter
from itertools import groupby, pairwise

from scoring.engine.standings import Standing, Standings
from tournaments.models import Entrant


def rank_labels(ranks: list[int | None]) -> list[str]:
    """A shared rank reads "=5"."""
    counts = Counter(ranks)
    return [f"{'=' if counts[rank] > 1 else ''}{rank}" if rank else "–" for rank in ranks]


def ties_to_explain(table: Standings[Entrant]) -> set[int]:
    """The ids of those whose tie needs its sentence.

    In a large field nearly everyone is level on points with someone, and the column of 20s shows why they
    stand as they do. That goes without saying, unless it settled a cut or another tie-break came first.
    """
    if table.tiebreaks[:1] != ("points",):
        return {row.id for row in table.rows}
    is_over, twenties_next = table.scaled_to is not None, table.tiebreaks[1:2] == ("twenties",)
    wanted, above = set(), 0
    for _points, rows in groupby(table.ranked, lambda row: row.scaled_points):
        level = list(rows)
        at_a_cut = any(above < cut < above + len(level) for cut in table.cuts)
        if not _in_order_of_twenties(level) or (is_over and (at_a_cut or not twenties_next)):
            wanted |= {row.id for row in level}
        above += len(level)
    return wanted


def _in_order_of_twenties(rows: list[Standing[Entrant]]) -> bool:
    return all(
        upper.scaled_twenties > lower.scaled_twenties or upper.rank == lower.rank
        for upper, lower in pairwise(rows)
    )
