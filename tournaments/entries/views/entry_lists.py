"""Importing an entry list into one event, or into several at once."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.access import actor_of, organiser, user_of
from tournaments.entries.lists import importing
from tournaments.entries.lists.choices import Choices, Mode
from tournaments.entries.lists.planning import plan_import
from tournaments.entries.lists.plans import Outcome, PlannedRow
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_number
from tournaments.models import Entrant, Event, Tournament
from tournaments.sheets.entries import read_entry_list
from tournaments.sheets.entry_fields import ENTRY_FIELDS
from tournaments.views.uploads import Reading, ask_for_file

SHOWN_LINES = 500
SHOWN_EVENT_NAMES = 20
SHOWN_QUESTIONS = 300
_EVENT_NAME = "event:"
_ANSWER = "answer:"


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
    reading.show_columns_of(found.table)
    choices = _choices(request)
    if request.method == "POST" and "recheck" not in request.POST:
        with refusals_as_messages(request):
            previewed = request.POST.get("previewed", "")
            counts = importing.import_entries(
                tournament, found, actor_of(request), event=event, choices=choices, previewed=previewed
            ).counts
            reading.discard()
            text = _("Imported: %(new)d new, %(changed)d changed. The import page can undo it.")
            changed = counts[Outcome.NEW] or counts[Outcome.CHANGED]
            messages.success(request, text % counts if changed else _("No entrant was changed."))
            if event:
                return redirect("tournaments:entrants", event.pk)
            return redirect("hall:tournament", tournament.pk)
    plan = plan_import(tournament, found, event=event, choices=choices, user=user_of(request))
    context = {
        "layout": layout,
        "reading": reading,
        "unsettled": any(fault.setting for fault in found.faults),
        "plan": plan,
        "fingerprint": importing.fingerprint(tournament, found, event, choices, plan, user_of(request)),
        "lines": sorted(plan.lines, key=_urgency)[:SHOWN_LINES],
        "questions": plan.questions[:SHOWN_QUESTIONS],
        "choices": choices,
        "modes": Mode.choices if Entrant.objects.filter(event__tournament=tournament).exists() else [],
        "events_unsaid": not choices.event_names.keys() >= set(plan.unknown_events),
        "events": list(tournament.events.all()),
        "event_names": [
            (_EVENT_NAME + name, name, choices.event_names.get(name))
            for name in plan.unknown_events[:SHOWN_EVENT_NAMES]
        ],
    }
    return render(request, "tournaments/imports/preview.html", context)


def _choices(request: HttpRequest) -> Choices:
    """How the list is read is in the address. What is decided about its rows comes with the import."""
    return Choices(
        mode=request.GET.get("mode", Mode.MERGE),
        event_names={
            name.removeprefix(_EVENT_NAME): pk
            for name in request.GET
            if name.startswith(_EVENT_NAME) and (pk := whole_number(request.GET, name)) is not None
        },
        leave_out=set(request.POST.getlist("leave_out")),
        answers={
            name.removeprefix(_ANSWER): str(answer)
            for name, answer in request.POST.items()
            if name.startswith(_ANSWER)
        },
    )


def _urgency(line: PlannedRow) -> tuple[bool, ...]:
    return (
        line.outcome != Outcome.FAULTY,
        not line.can_be_left_out,
        line.outcome == Outcome.NEW,
        not line.kept,
    )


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
