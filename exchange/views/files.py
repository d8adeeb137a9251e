"""A tournament's Files page, its downloads, and restoring an archive."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from exchange.archives.reading import LARGEST
from exchange.archives.restoring import restore_archive
from exchange.archives.writing import ENDING, write_archive
from exchange.exports.catalogue import EXPORTS, PRIVATE, PUBLIC
from exchange.exports.editions import Edition
from exchange.forms.files import ArchiveForm
from exchange.models import CardImport
from tournaments.access import organiser, signed_in, user_of
from tournaments.downloads import download
from tournaments.forms.rendering import refusals_on
from tournaments.forms.values import whole_number
from tournaments.models import Event, Tournament


@organiser
def files(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    events = tournament.events.in_bulk()
    chosen = events.get(whole_number(request.GET, "event")) or next(iter(events.values()), None)
    context = {
        "events": events.values(),
        "chosen": chosen,
        "anything_published": chosen and chosen.stages.public().exists(),
        "public": PUBLIC,
        "private": PRIVATE,
        "imports": CardImport.objects.filter(event__tournament=tournament).select_related("event"),
    }
    return render(request, "exchange/files/files.html", context)


@organiser
def export(request: HttpRequest, event: Event, edition: str, name: str, ending: str) -> HttpResponse:
    try:
        write = EXPORTS[edition][name].writers[ending]
    except KeyError:
        raise Http404 from None
    public = edition == "public"
    content = write(Edition(event, public))
    return download(content, event.tournament, event, name, "" if public else edition, ending=ending)


@organiser
def archive(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return download(write_archive(tournament), tournament, tournament.date, ending=ENDING)


@signed_in
def restore(request: HttpRequest) -> HttpResponse:
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            tournament = restore_archive(file.read(LARGEST + 1), user_of(request), file_name=file.name)
            done = _("Restored %(name)s. Invite its staff and connect its tablets again if play is to go on.")
            messages.success(request, done % {"name": tournament})
            return redirect("hall:tournament", tournament.pk)
    return render(request, "exchange/files/restore.html", {"form": form})
