"""Moving games off closed tables, and to the tables of those who cannot move."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

#: A table and a wave.
Place = tuple[int, int]


@dataclass(frozen=True)
class Booking:
    """One of several games that are played at the same time."""

    entrants: tuple[int, ...]
    place: Place
    # It has been played, so it stays where it was.
    settled: bool = False


def substitutes(
    rows: Sequence[Sequence[int]], needs: Sequence[Collection[int]], open_tables: Sequence[int]
) -> dict[int, int]:
    """Which table stands in for which, for a whole stage, so that no two pools end up on one table.

    Each pool has a row of tables and the tables that its members need. A closed table is replaced by the
    nearest spare one, and a pool gets a table that it needs in exchange for one of its own.
    """
    actual = {table: table for row in rows for table in row}
    needed = {table for tables in needs for table in tables}
    spare = [table for table in open_tables if table not in actual]
    for table in actual:
        if table not in open_tables and spare:
            actual[table] = min(spare, key=lambda other: (abs(other - table), other))
            spare.remove(actual[table])
    for row, tables in zip(rows, needs, strict=True):
        for table in sorted(set(tables) - {actual[planned] for planned in row}):
            given = next((planned for planned in row if actual[planned] not in needed), None)
            if given is not None:
                actual |= {planned: actual[given] for planned in actual if actual[planned] == table}
                actual[given] = table
    return actual


def rebook(
    bookings: Sequence[Booking], tables: Sequence[int], fixed: Mapping[int, int], busy: Collection[Place] = ()
) -> list[Place]:
    """A place at one of `tables` for each booking, moving as few as possible and none on top of another.

    `fixed` gives the table of each entrant who cannot move. If two of them meet, one has to.
    `busy` holds the places of other pools at these tables.
    """
    places = {index: booking.place for index, booking in enumerate(bookings) if booking.settled}
    taken = {*busy, *places.values()}
    vacated: list[Place] = []
    for index, booking in enumerate(bookings):
        wanted = sorted(fixed[each] for each in booking.entrants if fixed.get(each) in tables)
        if wanted and index not in places:
            table, wave = booking.place
            table = table if table in wanted else wanted[0]
            places[index] = next((table, w) for w in count(wave) if (table, w) not in taken)
            taken.add(places[index])
            vacated.append(booking.place)
    for index, booking in enumerate(bookings):
        if index not in places and booking.place[0] in tables and booking.place not in taken:
            places[index] = booking.place
            taken.add(booking.place)
    for index, booking in enumerate(bookings):
        if index not in places:
            places[index] = _free_place(booking.place, tables, taken, vacated)
            taken.add(places[index])
    return [places[index] for index in range(len(bookings))]


def _free_place(planned: Place, tables: Sequence[int], taken: set[Place], vacated: list[Place]) -> Place:
    """A straight swap if there is one; otherwise the nearest free table in the earliest wave."""
    for place in vacated:
        if place not in taken and place[0] in tables:
            return place
    nearest = sorted(tables, key=lambda table: (abs(table - planned[0]), table)) or [planned[0]]
    return next((table, wave) for wave in count(1) for table in nearest if (table, wave) not in taken)
