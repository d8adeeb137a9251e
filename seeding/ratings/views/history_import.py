"""Importing past results, and undoing an import."""

from collections import Counter
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from seeding.ratings.engine.history import PastEvent
from seeding.ratings.forms.history import NcaFilesForm, PastEventForm
from seeding.ratings.services.history import (
    import_history,
    known_classes,
    preview_history,
    spelt_as_known,
    undo_history_import,
)
from seeding.ratings.services.history_files import FIELDS, read_history
from seeding.ratings.services.nca_files import is_json
from seeding.ratings.views.history import organisation_or_404
from tournaments.access import actor_of, signed_in, user_of
from tournaments.digests import fingerprint_of
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.uploads import UploadForm
from tournaments.models import Event, Organisation
from tournaments.views.uploads import Reading, ask_for_file, keep_upload

SHOWN = 300


@signed_in
def upload(request: HttpRequest, organisation: int) -> HttpResponse:
    owner = organisation_or_404(user_of(request), organisation)
    reading = Reading.of(request, FIELDS, lone_column="player")
    if reading is None:
        return _ask_for_files(request, owner)

    form = PastEventForm(request.POST or None)
    about = form.past_event() if form.is_valid() else PastEvent(reading.upload.name, timezone.localdate(), ())
    found = reading.read(partial(read_history, about=about))
    if found and request.method == "POST" and (form.is_valid() or not found.is_list):
        with refusals_as_messages(request):
            chosen = {
                event.identity: spelt_as_known(owner, request.POST[_class_field(event)])
                for event in found.events
                if _class_field(event) in request.POST
            }
            source = import_history(
                owner,
                actor_of(request),
                found.events,
                file_name=reading.upload.name,
                suggested=found.suggested_classes,
                chosen=chosen,
            )
            reading.discard()
            count = source.events.count() if source else 0
            done = ngettext("Imported %(count)d event.", "Imported %(count)d events.", count) % {
                "count": count
            }
            messages.success(request, done if count else _("These results were on record already."))
            return redirect("seeding:records", owner.pk)

    listed = found.events if found and found.is_list else []
    places = [(*place, event) for event in listed for place in event.places]
    if any(len(players) > 1 or "/" in players[0] for players, _place in (listed[0].places if listed else ())):
        form.initial["category"] = Event.Category.DOUBLES
    incoming = preview_history(owner, found.events, found.suggested_classes) if found and not listed else []
    incoming.sort(key=lambda each: (each.status == "unchanged", -each.event.date.toordinal()))
    own = set(owner.tournaments.filter(practice=False).values_list("date", flat=True))
    context = {
        "organisation": owner,
        "reading": reading,
        "found": found,
        "form": form,
        "classes": known_classes(owner),
        "counts": Counter(each.status for each in incoming),
        "incoming": [
            (
                each,
                Event.Division(each.event.division).label,
                each.event.date in own,
                _class_field(each.event),
            )
            for each in incoming[:SHOWN]
        ],
        "more": max(len(incoming or places) - SHOWN, 0),
        "places": [
            (players, place, _kind(event) if len(listed) > 1 else "")
            for players, place, event in places[:SHOWN]
        ],
        "is_json": is_json(reading.source),
    }
    return render(request, "seeding/ratings/history_preview.html", context)


def _ask_for_files(request: HttpRequest, owner: Organisation) -> HttpResponse:
    template, nca = "seeding/ratings/history_upload.html", NcaFilesForm()
    if "nca" not in request.POST:
        return ask_for_file(request, template, {"organisation": owner, "nca_form": nca})
    if (nca := NcaFilesForm(request.POST, request.FILES)).is_valid():
        return keep_upload(request, _("The NCA’s ranking data"), nca.cleaned_data["text"].encode())
    return render(request, template, {"organisation": owner, "nca_form": nca, "upload_form": UploadForm()})


def _class_field(event: PastEvent) -> str:
    return f"class:{fingerprint_of(event.identity)}"


def _kind(event: PastEvent) -> str:
    return f"{Event.Division(event.division).label} · {Event.Category(event.category).label}"


@signed_in
@require_POST
def undo(request: HttpRequest, organisation: int, source: int) -> HttpResponse:
    owner = organisation_or_404(user_of(request), organisation)
    if found := owner.history_imports.filter(pk=source).first():
        undo_history_import(found)
        messages.success(request, _("Undid the import of %(file)s.") % {"file": found})
    return redirect("seeding:records", owner.pk)
