"""The pages around the format editor, and copying a whole tournament."""

import datetime

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from seeding.formats.forms.formats import CopyForm
from seeding.formats.forms.stages import TIEBREAKS, TiebreakForm
from seeding.formats.services import copying
from seeding.formats.services.files import write_format
from seeding.formats.services.stages import set_tiebreaks
from tournaments.access import actor_of, organiser, user_of
from tournaments.downloads import download
from tournaments.forms.edits import ShownVersion
from tournaments.forms.rendering import refusals_as_messages, refusals_on
from tournaments.forms.values import whole_numbers
from tournaments.models import Event, Stage, Tournament
from tournaments.services.club_records import refuse_unless_keeper
from tournaments.services.tournaments import organisation_of
from tournaments.views.once import once


@organiser
@require_safe
def download_format(request: HttpRequest, event: Event) -> HttpResponse:
    if not event.stages.exists():
        raise Http404
    return download(write_format(event), event.tournament, event, _("format"), ending="json")


@organiser
def edit_tiebreaks(request: HttpRequest, stage: Stage) -> HttpResponse:
    form = TiebreakForm(request.POST or None, initial=dict(zip(TIEBREAKS, stage.tiebreaks, strict=False)))
    version = ShownVersion(request.POST, stage.tiebreaks)
    if form.is_valid():
        with refusals_on(form):
            version.check()
            set_tiebreaks(stage, form.tiebreaks, actor_of(request))
            messages.success(request, _("Saved the tie-breaks. The standings use them now."))
            return redirect("seeding:format", stage.event_id)
    return render(request, "seeding/format/tiebreaks.html", {"form": form, "version": version})


@organiser
@require_POST
def forget_format(request: HttpRequest, event: Event) -> HttpResponse:
    club = event.tournament.organisation
    with refusals_as_messages(request):
        refuse_unless_keeper(user_of(request), club.pk)
        club.saved_formats.filter(pk__in=whole_numbers(request.POST, "format")).delete()
    return redirect("seeding:format", event.pk)


@organiser
@once
def copy_tournament(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    # A year on, on the same day of the week.
    date = tournament.date + datetime.timedelta(weeks=52)
    name = tournament.name.replace(str(tournament.date.year), str(date.year))
    form = CopyForm(request.POST or None, initial={"name": name, "date": date})
    if form.is_valid():
        with refusals_on(form):
            organisation = organisation_of(user_of(request))
            copy = copying.copy_tournament(tournament, organisation, actor_of(request), **form.cleaned_data)
            return redirect("hall:tournament", copy.pk)
    return render(request, "seeding/format/copy.html", {"form": form})
