"""Marking no-shows, and the move list that follows."""

import re
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from seeding.services.rotation import attendance, no_shows
from seeding.services.rotation.seat_plans import find_seats, seat_name
from seeding.services.rotation.seating import entries_since_draw
from seeding.services.rotation.set_aside import scores_set_aside_by_undo
from tournaments.access import actor_of, organiser
from tournaments.errors import Refusal
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_number, whole_numbers
from tournaments.models import Entrant, Seat, Stage

_SEAT_FIELD = re.compile(r"seat-([0-9]{1,5})-(up|down)")
_MATCHES_SHOWN = 8


def _choices(data: QueryDict) -> dict[str, Any]:
    """The moves made on the floor, and whether tables close, as the page sends them."""
    floor: dict[int, tuple[int, str]] = {}
    for name in data:
        if (seat := _SEAT_FIELD.fullmatch(name)) and (entrant_id := whole_number(data, name)):
            if entrant_id in floor:
                raise Refusal(_("You gave one entrant two seats. Choose again."))
            floor[entrant_id] = int(seat[1]), seat[2]
    return {"floor": floor, "close_tables": "stay" not in data}


def _floor_fields(plan: no_shows.RepairPlan, floor: dict[int, tuple[int, str]]) -> list[dict[str, Any]]:
    """A question for each seat that someone may have taken already."""
    taken = {seat: entrant_id for entrant_id, seat in floor.items()}
    vacated = [seat for seat in plan.seats.seats if seat.entrant in plan.absent or seat.entrant_id in floor]
    seats = {(seat.table or 0, seat.moves) for seat in vacated} | set(no_shows.empty_seats(plan.seats))
    return [
        {"name": f"seat-{table}-{moves}", "table": table, "moves": moves, "chosen": taken.get((table, moves))}
        for table, moves in sorted(seats)
        if table in plan.tables
    ]


@organiser
def page(request: HttpRequest, stage: Stage) -> HttpResponse:
    try:
        choices = _choices(request.GET)
        plan = no_shows.plan_repair(stage, **choices)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("seeding:no_shows" if request.GET else "seeding:draw", stage.pk)
    query = request.GET.get("q", "").strip()
    present = [seat for seat in plan.seats.seats if seat.entrant not in plan.absent]
    last_scored = no_shows.last_game_scored(stage)
    away = attendance.confirmed(stage.event).filter(attendance=Entrant.Attendance.ABSENT)
    context = {
        "plan": plan,
        "query": query,
        "matches": find_seats(plan.seats, query)[:_MATCHES_SHOWN] if query else [],
        "marked": [seat for seat in plan.seats.seats if seat.entrant in plan.absent],
        "highest_first": sorted(present, key=lambda seat: -(seat.table or 0)),
        "floor_fields": _floor_fields(plan, choices["floor"]),
        "moved": [seat for seat in present if seat.moved_from_table],
        "unseated": [each for each in away if each not in plan.absent]
        + (entries_since_draw(plan.seats)[0] if last_scored else []),
        "empty_seats": no_shows.empty_seats(plan.seats),
        "next_game": last_scored + 1,
        "can_undo": stage.seat_repairs.exists(),
        "undo_sets_aside": scores_set_aside_by_undo(stage),
        **choices,
    }
    return render(request, "seeding/no_shows/page.html", context)


@organiser
@require_POST
def mark(request: HttpRequest, stage: Stage) -> HttpResponse:
    event, actor = stage.event, actor_of(request)
    with refusals_as_messages(request):
        if present := whole_numbers(request.POST, "present"):
            attendance.mark_present(event, present, actor)
        else:
            attendance.set_attendance(
                event, whole_numbers(request.POST, "absent"), Entrant.Attendance.ABSENT, actor
            )
    return redirect("seeding:no_shows", stage.pk)


@organiser
@require_POST
def apply(request: HttpRequest, stage: Stage) -> HttpResponse:
    with refusals_as_messages(request):
        fingerprint = request.POST.get("fingerprint", "")
        plan = no_shows.repair_seats(
            stage, actor_of(request), fingerprint=fingerprint, **_choices(request.POST)
        )
        messages.success(request, _("Done. Everyone’s games are up to date."))
        for move in plan.moves:
            if move.entrant in plan.arrivals:
                seat = seat_name(stage.event, move.table, move.moves)
                messages.info(
                    request, _("%(name)s starts at %(seat)s.") % {"name": move.entrant, "seat": seat}
                )
        for note in plan.notes:
            messages.warning(request, note.text)
    return redirect("seeding:no_shows", stage.pk)


@organiser
@require_POST
def undo(request: HttpRequest, stage: Stage) -> HttpResponse:
    with refusals_as_messages(request):
        no_shows.undo_repair(stage, actor_of(request))
        messages.success(request, _("The seats and scores are back as they were."))
    return redirect("seeding:no_shows", stage.pk)


@organiser
@require_POST
def take_seat(request: HttpRequest, stage: Stage) -> HttpResponse:
    entrant = get_object_or_404(stage.event.entrants, pk=whole_number(request.POST, "entrant"))
    chosen = _SEAT_FIELD.fullmatch(request.POST.get("seat", ""))
    seat = (int(chosen[1]), chosen[2]) if chosen else (0, Seat.Moves.UP)
    with refusals_as_messages(request):
        no_shows.take_empty_seat(
            stage, entrant, seat, whole_number(request.POST, "game") or 0, actor_of(request)
        )
        messages.success(request, _("%(name)s has a seat.") % {"name": entrant})
    return redirect("seeding:no_shows", stage.pk)
