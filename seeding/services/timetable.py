"""From the games that a scheduler plans to the games that are played.

Rotations, pools and Swiss all store their pairings through `arrange_games`, which makes room for those
who have left, those who stay at one table, and closed tables.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple, replace

from seeding.engine.tables import Booking, rebook, substitutes
from seeding.models import Timetable
from tournaments.models import Event, Game, Pool, Seat, Stage
from tournaments.services.schedule import Pairing, set_schedule

Identity = tuple[int, int | None, int | None]


def arrange_games(pool: Pool, pairings: Iterable[Pairing], *, from_game: int = 1) -> None:
    """Make `pairings` the plan of a pool from game `from_game` on. Call this inside `changing`.

    Give the plain pairings, as if nobody had left and every one of `pool.tables` were open.
    """
    planned = [each for each in planned_games(pool) if each.number < from_game] if from_game > 1 else []
    planned += [each for each in pairings if each.number >= from_game]
    Timetable.objects.update_or_create(pool=pool, defaults={"pairings": [astuple(each) for each in planned]})
    settled = _settled(pool)
    playable = _without_leavers(pool, [each for each in planned if each.number >= from_game], settled)
    set_schedule(pool, _at_open_tables(pool, playable, settled), from_game=from_game)


def rearrange(pool: Pool, *, from_game: int = 1) -> None:
    """Work a pool's games out again from its plan, after a change to its people or its tables."""
    arrange_games(pool, planned_games(pool), from_game=from_game)


def planned_games(pool: Pool) -> list[Pairing]:
    timetable = Timetable.objects.filter(pool=pool).first()
    if timetable:
        return [Pairing(*fields) for fields in timetable.pairings]
    # Games that came in with an import have no other plan than themselves.
    return [
        Pairing(game.number, game.side_a_id, game.side_b_id, game.table, game.wave, game.first_shot)
        for game in Game.objects.filter(pool=pool)
    ]


def identity(game: Game | Pairing) -> Identity:
    return game.number, game.side_a_id, game.side_b_id


def _settled(pool: Pool) -> dict[Identity, Game]:
    return {}


def _without_leavers(pool: Pool, planned: list[Pairing], settled: dict[Identity, Game]) -> list[Pairing]:
    last_games = dict(Seat.objects.filter(pool=pool, left=True).values_list("entrant_id", "last_game"))
    playable = []
    for pairing in planned:
        sides = [pairing.side_a_id, pairing.side_b_id]
        present = [
            None if pairing.number > last_games.get(side or 0, pairing.number) else side for side in sides
        ]
        if present == sides or identity(pairing) in settled:
            playable.append(pairing)
        elif any(present):
            playable.append(replace(pairing, side_a_id=present[0], side_b_id=present[1], first_shot=""))
    return playable


def _at_open_tables(pool: Pool, pairings: list[Pairing], settled: dict[Identity, Game]) -> list[Pairing]:
    stage = Stage.objects.select_related("event").get(pk=pool.stage_id)
    fixed, stand_for = _fixed_tables(stage, pool), _substitutes(stage)
    tables = _usable(stage.event, [stand_for.get(table, table) for table in pool.tables])
    by_number: dict[int, list[Pairing]] = defaultdict(list)
    for pairing in pairings:
        if game := settled.get(identity(pairing)):
            pairing = replace(pairing, table=game.table, wave=game.wave)
        elif pairing.table is not None:
            pairing = replace(pairing, table=stand_for.get(pairing.table, pairing.table))
        by_number[pairing.number].append(pairing)
    return [each for together in by_number.values() for each in _rebooked(together, tables, fixed, settled)]


def _rebooked(
    together: list[Pairing], tables: list[int], fixed: dict[int, int], settled: dict[Identity, Game]
) -> list[Pairing]:
    bookings = {
        each: Booking((each.side_a_id, each.side_b_id), (each.table, each.wave), identity(each) in settled)
        for each in together
        if each.side_a_id and each.side_b_id and each.table
    }
    places = dict(zip(bookings, rebook(list(bookings.values()), tables, fixed), strict=True))
    # Whoever has a bye waits at its table, unless that is closed or wanted, or they stay at their own.
    idle = set(tables) - {table for table, _wave in places.values()}
    rebooked = []
    for each in together:
        if each in places:
            rebooked.append(replace(each, table=places[each][0], wave=places[each][1]))
        else:
            waits = each.table in idle and not fixed.keys() & {each.side_a_id, each.side_b_id}
            rebooked.append(each if waits else replace(each, table=None))
    return rebooked


def _usable(event: Event, tables: list[int]) -> list[int]:
    """A pool whose only board is broken has to share another."""
    return [table for table in tables if table not in event.closed_tables] or event.tables[:1]


def _fixed_tables(stage: Stage, pool: Pool) -> dict[int, int]:
    seats = Seat.objects.filter(pool=pool, left=False, entrant__fixed_table__in=stage.event.tables)
    return dict(seats.values_list("entrant_id", "entrant__fixed_table"))


def _substitutes(stage: Stage) -> dict[int, int]:
    pools = list(stage.pools.filter(seats__isnull=False).distinct())
    needs = [set(_fixed_tables(stage, pool).values()) for pool in pools]
    return substitutes([pool.tables for pool in pools], needs, stage.event.tables)
