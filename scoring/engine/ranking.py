"""Ordering entrants by a list of criteria, and saying in a sentence what settled each tie.

The sentences name nobody, so they can be shown beside a name that is withheld.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from scoring.engine.criteria import CRITERIA, Context, Criterion, criteria_named
from scoring.engine.tally import Exact, Tally

_SHOOTOUT = CRITERIA["shootout"]


@dataclass(frozen=True)
class SharedRank:
    """Those who share a rank: usually one entrant."""

    tallies: Sequence[Tally]
    tie: str = ""


@dataclass(frozen=True)
class _Trail:
    """How a group came to be compared."""

    level_on: tuple[str, ...] = ()
    note: str = ""

    def sentence(self, ending: str) -> str:
        if not self.level_on:
            return ""
        *earlier, last = dict.fromkeys(self.level_on)
        listed = f"{', '.join(earlier)} and {last}" if earlier else last
        return f"Level on {listed}{ending}. {self.note}".strip()


def rank(group: Sequence[Tally], tiebreaks: Sequence[str], context: Context) -> list[SharedRank]:
    """Best first. A recorded shootout always has the last word, whether or not it is listed."""
    criteria = criteria_named(tiebreaks)
    if _SHOOTOUT not in criteria:
        criteria.append(_SHOOTOUT)
    return list(_split(group, criteria, context, _Trail())) if group else []


def _split(
    group: Sequence[Tally], criteria: list[Criterion], context: Context, trail: _Trail
) -> Iterator[SharedRank]:
    if not criteria:
        yield SharedRank(group, trail.sentence("") if len(group) > 1 else "")
        return
    criterion, *rest = criteria
    values = criterion.measure(group, context)
    if values is None:
        yield from _split(group, rest, context, replace(trail, note=criterion.skipped or trail.note))
        return
    level: dict[Exact, list[Tally]] = defaultdict(list)
    for tally, value in zip(group, values, strict=True):
        level[value].append(tally)
    order = sorted(level, reverse=True)
    for index, value in enumerate(order):
        if len(level[value]) == 1:
            neighbours = [*order[max(index - 1, 0) : index], *order[index + 1 : index + 2]]
            ending = _verdict(criterion, value, neighbours, group, context) if trail.level_on else ""
            yield SharedRank(level[value], trail.sentence(ending))
        elif criterion is _SHOOTOUT:
            # Shootouts are repeated among those whom one leaves level.
            yield from _split(level[value], criteria, context, trail)
        else:
            onward = replace(trail, level_on=(*trail.level_on, criterion.name))
            yield from _split(level[value], rest, context, onward)


def _verdict(
    criterion: Criterion, value: Exact, neighbours: list[Exact], group: Sequence[Tally], context: Context
) -> str:
    if criterion is _SHOOTOUT and (shootout := context.shootout_among(group)):
        return "; placed by a coin toss" if shootout.coin_toss else "; placed by a shootout"
    others = " and ".join(figure(each) for each in neighbours)
    return f"; placed by {criterion.name} ({figure(value)} against {others})"


def figure(value: Exact) -> str:
    """A total for display. Two decimals keep apart any scaled totals of a real stage that differ."""
    return f"{float(value):.2f}".rstrip("0").rstrip(".")
