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
from seeding.ratings.forms.history import PastEventForm
from seeding.ratings.services.history import (
    import_history,
    known_classes,
    preview_history,
    undo_history_import,
)
from seeding.ratings.services.history_files import FIELDS, read_history
from seeding.ratings.views.history import organisation_or_404
from tournaments.access import actor_of, signed_in, user_of
from tournaments.models import Event
from tournaments.views.uploads import Reading, ask_for_file

SHOWN = 300


@signed_in
def upload(request: HttpRequest, organisation: int) -> HttpResponse:
    owner = organisation_or_404(user_of(request), organisation)
    reading = Reading.of(request, FIELDS, lone_column="player")
    if reading is None:
        return ask_for_file(request, "seeding/ratings/history_upload.html", {"organisation": owner})

    form = PastEventForm(request.POST or None)
    about = form.past_event() if form.is_valid() else PastEvent(reading.upload.name, timezone.localdate(), ())
    found = reading.read(partial(read_history, about=about))
    if found and request.method == "POST" and (form.is_valid() or not found.is_list):
        source = import_history(owner, actor_of(request), found.events, file_name=reading.upload.name)
        reading.discard()
        count = source.events.count() if source else 0
        done = ngettext("Imported %(count)d event.", "Imported %(count)d events.", count) % {"count": count}
        messages.success(request, done if count else _("These results were on record already."))
        return redirect("seeding:records", owner.pk)

    places = found.events[0].places if found and found.is_list else []
    if any(len(players) > 1 or "/" in players[0] for players, _place in places):
        form.initial["category"] = Event.Category.DOUBLES
    incoming = preview_history(owner, found.events) if found and not found.is_list else []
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
            (each.event, each.status, Event.Division(each.event.division).label, each.event.date in own)
            for each in incoming[:SHOWN]
        ],
        "more": max(len(incoming or places) - SHOWN, 0),
        "places": places[:SHOWN],
    }
    return render(request, "seeding/ratings/history_preview.html", context)


@signed_in
@require_POST
def undo(request: HttpRequest, organisation: int, source: int) -> HttpResponse:
    owner = organisation_or_404(user_of(request), organisation)
    if found := owner.history_imports.filter(pk=source).first():
        undo_history_import(found)
        messages.success(request, _("Undid the import of %(file)s.") % {"file": found})
    return redirect("seeding:records", owner.pk)
