"""The geometry of the fairness page's pictures. Its templates turn these into SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from seeding.rotation.engine.rotation import FirstSeat
from seeding.rotation.services.fairness import Fairness, Schedule

# In the units of a ring's own picture, where a disc's radius is 20.
_DISC_PITCH = 46
_LEAST_RADIUS = 170
_LABEL_GAP = 40
_MARGIN = 60
_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2

Point = tuple[int, int]


@dataclass(frozen=True)
class Disc:
    """One seat of a ring. `game` is when the chosen entrant meets it."""

    centre: Point
    outside: Point
    inside: Point
    table: int
    schedule: Schedule | None
    game: int | None


@dataclass(frozen=True)
class Ring:
    moves: str
    tables: str
    radius: int
    discs: list[Disc]

    @property
    def view_box(self) -> str:
        half = self.radius + _MARGIN
        return f"{-half} {-half} {2 * half} {2 * half}"

    @property
    def lines(self) -> list[int]:
        """The radii of the board's two inner circles."""
        return [round(self.radius * share) for share in (0.64, 0.34)]


def _which_tables(cycle: Sequence[FirstSeat], tables: Sequence[int]) -> str:
    if len(cycle) == len(tables):
        return _("all tables")
    numbers = [str(tables[place.table - 1]) for place in cycle]
    return _("tables %(numbers)s") % {"numbers": ", ".join(numbers[:3]) + (" …" if numbers[3:] else "")}


def rings(fairness: Fairness, chosen: Schedule | None) -> list[Ring]:
    rotation, tables = fairness.plan.rotation, fairness.plan.pool.tables
    schedules = {each.place: each for each in fairness.schedules}
    games = {place: game for game, place in enumerate(rotation.facing(chosen.place), 1)} if chosen else {}
    drawn = []
    for cycle in rotation.cycles:
        radius = max(_LEAST_RADIUS, round(len(cycle) * _DISC_PITCH / math.tau))
        discs = []
        for position, place in enumerate(cycle):
            angle = math.tau * position / len(cycle)
            centre, outside, inside = (
                (round(reach * math.sin(angle)), round(-reach * math.cos(angle)))
                for reach in (radius, radius + _LABEL_GAP, radius - _LABEL_GAP)
            )
            table = tables[place.table - 1]
            discs.append(Disc(centre, outside, inside, table, schedules.get(place), games.get(place)))
        drawn.append(Ring(cycle[0].moves, _which_tables(cycle, tables), radius, discs))
    return drawn


@dataclass(frozen=True)
class Scale:
    """From easier on the left to harder on the right, with an average schedule in the middle."""

    middle: float
    reach: float

    @classmethod
    def fitting(cls, middle: float, values: Sequence[float]) -> "Scale":
        return cls(middle, max((abs(value - middle) for value in values), default=0) or 1.0)

    def position(self, value: float) -> str:
        return f"{50 + 48 * (value - self.middle) / self.reach:.1f}%"

    def dots(self, values: Sequence[float]) -> list[tuple[str, str]]:
        """Scattered evenly from top to bottom, and in order of value, which says nothing of who is who."""
        return [
            (self.position(value), f"{10 + 80 * ((0.5 + index * _GOLDEN_RATIO) % 1):.0f}%")
            for index, value in enumerate(sorted(values))
        ]
