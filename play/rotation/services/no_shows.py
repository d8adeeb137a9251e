"""Reseating a published rotation round those who did not come, or came after all."""

from collections.abc import Mapping

from django.forms.models import model_to_dict
from django.utils.translation import gettext as _

from play.rotation.services.attendance import mark_present, set_attendance
from play.rotation.services.repair_plans import RepairPlan, as_contenders, plan_repair, published_plan
from seeding.models import SeatRepair
from seeding.rotation.services.seat_plans import SeatPlan, full_length, schedule_rotation, seat_name
from tournaments.errors import Refusal
from tournaments.models import Entrant, Seat, Stage
from tournaments.services.transactions import Actor, announce_big_change, changing


def _remember(plan: SeatPlan, absent: list[Entrant]) -> None:
    SeatRepair.objects.create(
        stage=plan.stage,
        absent=[each.number for each in absent],
        tables_before=plan.pool.tables,
        games_before=full_length(plan.stage),
        seats_before=[
            {**model_to_dict(seat, exclude=["id", "pool", "entrant"]), "number": seat.entrant.number}
            for seat in plan.seats
        ],
    )


def _reseat(plan: SeatPlan, seats: list[Seat], tables: list[int], games: int) -> None:
    plan.pool.seats.all().delete()
    Seat.objects.bulk_create(seats)
    plan.pool.tables = tables
    plan.pool.save(update_fields=["tables"])
    length = "games_intended" if plan.stage.finished_early else "games"
    Stage.objects.filter(pk=plan.stage.pk).update(**{length: games})
    schedule_rotation(plan.stage)


def _new_seat(plan: SeatPlan, entrant: Entrant) -> Seat:
    (arrival,) = as_contenders(plan, [entrant])
    return Seat(pool=plan.pool, entrant=entrant, position=entrant.number, rating=arrival.rating)


def repair_seats(
    stage: Stage,
    actor: Actor,
    *,
    floor: Mapping[int, tuple[int, str]] | None = None,
    close_tables: bool = True,
    fingerprint: str | None = None,
) -> RepairPlan:
    """Apply `plan_repair` in one step. Given the `fingerprint` of a plan, apply that plan or nothing."""
    announce_big_change(_("Before reseating %(event)s") % {"event": stage.event})
    with changing(stage.event.tournament, actor) as change:
        planned = plan_repair(stage, floor=floor, close_tables=close_tables)
        if not (planned.is_needed or floor):
            raise Refusal(_("Nobody is marked as a no-show, so there is nothing to change."))
        if fingerprint not in (None, planned.fingerprint):
            raise Refusal(
                _("Someone changed the marks meanwhile. Check the moves again before you apply them.")
            )
        plan = planned.seats
        _remember(plan, planned.absent)
        seats = {
            seat.entrant_id: seat
            for seat in [*plan.seats, *(_new_seat(plan, each) for each in planned.arrivals)]
        }
        for place, entrant_id in planned.repair.seating.items():
            seat, table = seats[entrant_id], planned.tables[place.table - 1]
            if seat.table and (seat.table, seat.moves) != (table, place.moves):
                seat.moved_from_table, seat.moved_from_moves = seat.table, seat.moves
            seat.table, seat.moves = table, place.moves
        kept = [seats[entrant_id] for entrant_id in planned.repair.seating.values()]
        _reseat(plan, kept, planned.tables, planned.repair.rotation.games)
        text = _("Reseated for no-shows: %(absent)d absent, %(moves)d moved, %(tables)d tables in use")
        counts = {
            "absent": len(planned.absent),
            "moves": len(planned.moves) + len(floor or {}),
            "tables": len(planned.tables),
        }
        change.record("seats.repaired", text % counts, event=stage.event)
    return planned


def take_empty_seat(
    stage: Stage, entrant: Entrant, seat_at: tuple[int, str], from_game: int, actor: Actor
) -> None:
    """Seat a latecomer during play."""
    with changing(stage.event.tournament, actor) as change:
        plan = published_plan(stage)
        if any(seat.entrant_id == entrant.pk for seat in plan.seats):
            raise Refusal(_("%(name)s already has a seat.") % {"name": entrant})
        if seat_at not in plan.empty_seats:
            raise Refusal(_("That seat is not empty."))
        last = min(plan.rotation.games, stage.games or 0)
        if not 1 <= from_game <= last:
            raise Refusal(_("Choose a game from 1 to %(last)d.") % {"last": last})
        mark_present(stage.event, [entrant.pk], actor)
        _remember(plan, [])
        seat = _new_seat(plan, entrant)
        seat.table, seat.moves = seat_at
        seat.games_missed = from_game - 1
        seat.save()
        schedule_rotation(stage)
        text = _("%(name)s took the empty seat at %(seat)s from game %(game)d")
        details = {"name": entrant, "seat": seat_name(stage.event, *seat_at), "game": from_game}
        change.record("seats.taken", text % details, event=stage.event)


def undo_repair(stage: Stage, actor: Actor) -> None:
    """Put the seats back as they were before the last reseating, with every score that they had."""
    with changing(stage.event.tournament, actor) as change:
        plan = published_plan(stage)
        if (last := stage.seat_repairs.last()) is None:
            raise Refusal(_("There is no reseating to undo."))
        entrants = {each.number: each for each in stage.event.entrants.all()}
        now = {seat.entrant.number: seat for seat in plan.seats}
        seats = []
        for fields in last.seats_before:
            number = fields.pop("number")
            if number not in entrants:
                continue
            # Whoever has left since stays gone, and whoever has been reinstated stays so.
            if seat := now.pop(number, None):
                fields.update(left=seat.left, last_game=seat.last_game)
            else:
                fields.update(left=entrants[number].status != Entrant.Status.CONFIRMED, last_game=0)
            seats.append(Seat(pool=plan.pool, entrant=entrants[number], **fields))
        # A stand-in was entered only for the seat that they now lose.
        stage.event.entrants.filter(number__in=now, stand_in=True).update(status=Entrant.Status.WITHDRAWN)
        _reseat(plan, seats, last.tables_before, last.games_before)
        returning = [
            each.pk
            for each in entrants.values()
            if each.number in last.absent and each.status == Entrant.Status.CONFIRMED
        ]
        set_attendance(stage.event, returning, Entrant.Attendance.EXPECTED, actor)
        last.delete()
        change.record("seats.restored", _("Undid the last reseating"), event=stage.event)
