"""Checking people in at the door."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from seeding.services.rotation import attendance
from seeding.services.rotation.seat_plans import seat_name
from tournaments.access import actor_of, organiser
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_numbers
from tournaments.models import Entrant, Event, Stage
from tournaments.names import fold, search
from tournaments.services.events import edit_event


def _check_in(request: HttpRequest, event: Event) -> None:
    here, undone = whole_numbers(request.POST, "here"), whole_numbers(request.POST, "undo")
    if not here and not undone:
        # Enter in the search box checks in the one person it names.
        query = request.POST.get("q", "").strip()
        found = search(attendance.confirmed(event), query) if query else []
        if (number := fold(query).removeprefix("#")).isdecimal():
            # Part of a number is no match: 4 must never check in 14.
            found = [each for each in found if str(each.number) == number]
        if len(found) != 1:
            messages.warning(request, _("That is not exactly one entrant. Choose from the list."))
            return
        here = [found[0].pk]
    attendance.set_attendance(event, here, Entrant.Attendance.CHECKED_IN, actor_of(request))
    attendance.set_attendance(event, undone, Entrant.Attendance.EXPECTED, actor_of(request))
    for entrant in event.entrants.filter(pk__in=here):
        seat = entrant.seats.filter(pool__stage__status=Stage.Status.PUBLISHED, table__isnull=False).first()
        where = f" – {seat_name(event, seat.table, seat.moves)}" if seat else ""
        messages.success(request, _("Checked in %(name)s") % {"name": entrant} + where)


@organiser
def check_in(request: HttpRequest, event: Event) -> HttpResponse:
    if request.method == "POST":
        with refusals_as_messages(request):
            _check_in(request, event)
        return redirect("seeding:check_in", event.pk)
    # Those who are still awaited come first, so the list shortens as the hall fills.
    entrants = sorted(
        attendance.confirmed(event),
        key=lambda each: (each.attendance == Entrant.Attendance.CHECKED_IN, fold(each.name)),
    )
    query = request.GET.get("q", "")
    context = {
        "query": query,
        "found": search(entrants, query),
        "total": len(entrants),
        # Where nobody is marked as paid, the marks are not being kept.
        "tracks_payment": any(each.paid for each in entrants),
        "here": sum(each.attendance == Entrant.Attendance.CHECKED_IN for each in entrants),
        "expected": sum(each.attendance == Entrant.Attendance.EXPECTED for each in entrants),
    }
    return render(request, "seeding/check_in.html", context)


@organiser
@require_POST
def switch_on(request: HttpRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        edit_event(event, actor_of(request), door_check_in=True)
    return redirect("seeding:check_in", event.pk)


@organiser
@require_POST
def close(request: HttpRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        count = attendance.close_check_in(event, actor_of(request))
        text = ngettext(
            "Check-in is closed, with %d no-show.", "Check-in is closed, with %d no-shows.", count
        )
        messages.success(request, text % count)
        if count and (
            stage := event.stages.filter(kind=Stage.Kind.ROTATION, status=Stage.Status.PUBLISHED).first()
        ):
            return redirect("seeding:no_shows", stage.pk)
    return redirect("hall:event", event.pk)
