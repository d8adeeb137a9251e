"""Scheduling a round-robin pool."""

from play.schedules.timetable import arrange_games
from seeding.formats.services.stages import intended_plan
from seeding.pairing.round_robin import PoolGame, round_robin
from tournaments.models import Pool, Side
from tournaments.services.schedule import Pairing


def schedule_pool(pool: Pool) -> None:
    """Store the round robin of a pool's seats on its tables. Call this inside `changing`."""
    seats = list(pool.seats.select_related("entrant"))
    if len(seats) % 2 == 0:
        # The anchor never moves, so nobody has to go out of their way to meet them.
        seats.sort(key=lambda seat: seat.entrant.fixed_table is None)
    # The timetable keeps the games that an early finish calls off, in case play goes on.
    plan = intended_plan(pool.stage)
    meetings = round_robin(
        [seat.entrant_id for seat in seats], pool.tables, games=plan.games, twice=plan.twice
    )
    arrange_games(pool, map(pairing_of, meetings))


def pairing_of(meeting: PoolGame) -> Pairing:
    first_shot = Side.A.value if meeting.second else ""
    return Pairing(meeting.number, meeting.first, meeting.second, meeting.table, meeting.wave, first_shot)


def meeting_of(pairing: Pairing) -> PoolGame:
    first, *others = filter(None, (pairing.side_a_id, pairing.side_b_id))
    return PoolGame(pairing.number, first, others[0] if others else None, pairing.table, pairing.wave)
