"""Importing an entry list into one event, or into several at once."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.access import actor_of, organiser
from tournaments.entries.lists import importing
from tournaments.entries.lists.planning import plan_import, suggest_duplicates
from tournaments.entries.lists.plans import Outcome, PlannedRow
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_number, whole_numbers
from tournaments.models import Event, Tournament
from tournaments.sheets.entries import read_entry_list
from tournaments.sheets.entry_fields import ENTRY_FIELDS
from tournaments.views.uploads import Reading, ask_for_file

SHOWN_LINES = 500
SHOWN_EVENT_NAMES = 20
_EVENT_NAME = "event:"


@organiser
def import_to_event(request: HttpRequest, event: Event) -> HttpResponse:
    return _import(request, event.tournament, event)


@organiser
def import_to_tournament(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _import(request, tournament, None)


def _import(request: HttpRequest, tournament: Tournament, event: Event | None) -> HttpResponse:
    layout = "layouts/manage_event.html" if event else "layouts/manage_tournament.html"
    reading = Reading.of(request, ENTRY_FIELDS, lone_column="name")
    if reading is None:
        start = {"layout": layout, "imports": tournament.entry_imports.all()}
        return ask_for_file(request, "tournaments/imports/start.html", start)
    found = reading.read(read_entry_list)
    if found is None:
        return render(request, "tournaments/imports/preview.html", {"layout": layout, "reading": reading})
    event_names = {
        name.removeprefix(_EVENT_NAME): whole_number(request.GET, name) or 0
        for name in request.GET
        if name.startswith(_EVENT_NAME)
    }
    leave_out = repeats = found.repeated_rows()
    if request.method == "POST":
        leave_out = set(whole_numbers(request.POST, "leave_out"))
        with refusals_as_messages(request):
            lines = importing.import_entries(
                tournament,
                found,
                actor_of(request),
                event=event,
                event_names=event_names,
                leave_out=leave_out,
                previewed=request.POST.get("previewed", ""),
            )
            reading.discard()
            new = sum(line.outcome == Outcome.NEW for line in lines)
            text = _("Imported: %(new)d new, %(changed)d changed. The import page can undo it.")
            messages.success(request, text % {"new": new, "changed": len(lines) - new})
            if event:
                return redirect("tournaments:entrants", event.pk)
            return redirect("hall:tournament", tournament.pk)
    plan = plan_import(tournament, found, event=event, event_names=event_names)
    suggest_duplicates(tournament, plan)
    context = {
        "layout": layout,
        "reading": reading,
        "unsettled": any(fault.setting for fault in found.faults),
        "plan": plan,
        "kept": replace(plan, lines=[line for line in plan.lines if line.row not in leave_out]),
        "lines": sorted(plan.lines, key=_urgency)[:SHOWN_LINES],
        "leave_out": leave_out,
        "repeats": repeats,
        "events_unsaid": not all(event_names.get(name) for name in plan.unknown_events),
        "duplicates": sum(line.lookalike is not None for line in plan.lines),
        "events": list(tournament.events.all()),
        "event_names": [
            (_EVENT_NAME + name, name, event_names.get(name))
            for name in plan.unknown_events[:SHOWN_EVENT_NAMES]
        ],
    }
    return render(request, "tournaments/imports/preview.html", context)


def _urgency(line: PlannedRow) -> tuple[bool, bool, bool, bool]:
    return line.outcome != Outcome.FAULTY, not line.lookalike, not line.edits, line.outcome != Outcome.NEW


@organiser
@require_POST
def undo(request: HttpRequest, tournament: Tournament, import_id: int) -> HttpResponse:
    record = get_object_or_404(tournament.entry_imports, pk=import_id)
    with refusals_as_messages(request):
        importing.undo_import(record, actor_of(request))
        messages.success(request, _("Undid the import of %(file)s.") % {"file": record})
    event = tournament.events.filter(pk=whole_number(request.POST, "event") or 0).first()
    if event:
        return redirect("tournaments:import", event.pk)
    return redirect("tournaments:import_all", tournament.pk)
