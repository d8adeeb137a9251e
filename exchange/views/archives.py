"""Restoring an archive: choose the file, see what it holds, and confirm."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from exchange.archives.preview import preview_archive
from exchange.archives.reading import LARGEST, read_archive
from exchange.archives.restoring import restore_archive
from exchange.forms.files import ArchiveForm
from tournaments.access import signed_in, user_of
from tournaments.forms.rendering import refusals_as_messages, refusals_on
from tournaments.services.tournaments import organisation_of
from tournaments.views.uploads import keep_upload, kept_upload


@signed_in
def restore(request: HttpRequest) -> HttpResponse:
    upload = kept_upload(request)
    if upload is None:
        return _ask_for_archive(request)
    content, user = bytes(upload.content), user_of(request)
    with refusals_as_messages(request):
        if request.method != "POST":
            context = {"upload": upload, "preview": preview_archive(content, organisation_of(user))}
            return render(request, "exchange/archives/preview.html", context)
        # Of two clicks, only the one that takes the upload restores it.
        if not upload.delete()[0]:
            return redirect("hall:home")
        tournament = restore_archive(content, user, file_name=upload.name)
        done = _("Restored %(name)s. Invite its staff and connect its tablets again if play is to go on.")
        messages.success(request, done % {"name": tournament})
        return redirect("hall:tournament", tournament.pk)
    return redirect(request.path)


def _ask_for_archive(request: HttpRequest) -> HttpResponse:
    upload_gone = "upload" in request.GET
    sent = request.method == "POST" and not upload_gone
    form = ArchiveForm(request.POST, request.FILES) if sent else ArchiveForm()
    if form.is_valid():
        with refusals_on(form):
            file = form.cleaned_data["file"]
            content = file.read(LARGEST + 1)
            read_archive(content)
            return keep_upload(request, file.name, content)
    return render(request, "exchange/archives/upload.html", {"form": form, "upload_gone": upload_gone})
