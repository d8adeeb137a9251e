"""The owner's page of backups."""

from typing import IO

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from exchange.forms.snapshots import SecondFolderForm, UploadForm
from exchange.services import snapshots
from exchange.services.restore import changes_since, restore_snapshot
from exchange.services.snapshot_files import BY_HAND, Snapshot, snapshots_in
from tournaments import access
from tournaments.forms.rendering import refusals_as_messages, refusals_on
from tournaments.models import AuditEntry, Tournament

CHANGES_SHOWN = 5


@access.owner
def overview(request: HttpRequest) -> HttpResponse:
    if not snapshots.are_possible():
        return render(request, "exchange/snapshots/on_a_server.html")
    second = snapshots.second_folder()
    folder = SecondFolderForm(request.POST if "folder" in request.POST else None, initial={"folder": second})
    upload = UploadForm(request.POST, request.FILES) if "restore" in request.POST else UploadForm()
    if folder.is_valid():
        with refusals_on(folder):
            snapshots.set_second_folder(folder.cleaned_data["folder"])
            return redirect("exchange:snapshots")
    if upload.is_valid():
        with refusals_on(upload):
            return _restore(request, upload.cleaned_data["file"])

    context = {
        "snapshots": snapshots_in(snapshots.snapshot_folder()),
        "location": snapshots.snapshot_folder(),
        "second": second,
        "second_is_current": snapshots.second_folder_is_current(),
        "folder": folder,
        "upload": upload,
    }
    return _in_local_time(request, "exchange/snapshots/overview.html", context)


@access.owner
@require_POST
def take(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        snapshots.take_snapshot(BY_HAND)
        messages.success(request, _("A snapshot is saved. It is first in the list."))
    return redirect("exchange:snapshots")


@access.owner
@never_cache
def download(request: HttpRequest, name: str) -> FileResponse:
    return FileResponse(_find(name).path.open("rb"), as_attachment=True)


@access.owner
def restore(request: HttpRequest, name: str) -> HttpResponse:
    snapshot = _find(name)
    if request.method == "POST":
        with refusals_as_messages(request), snapshot.path.open("rb") as file:
            return _restore(request, file)
    later = changes_since(snapshot)
    latest = AuditEntry.objects.filter(pk__in=later[:CHANGES_SHOWN]).select_related("tournament")
    context = {"snapshot": snapshot, "count": len(later), "latest": latest}
    return _in_local_time(request, "exchange/snapshots/restore.html", context)


def _restore(request: HttpRequest, file: IO[bytes]) -> HttpResponse:
    restore_snapshot(file)
    messages.success(request, _("Restored. Accounts and passwords are as they were in the snapshot."))
    return redirect("exchange:snapshots")


def _find(name: str) -> Snapshot:
    for snapshot in snapshots_in(snapshots.snapshot_folder()):
        if snapshot.path.name == name:
            return snapshot
    raise Http404


def _in_local_time(request: HttpRequest, template: str, context: dict[str, object]) -> HttpResponse:
    """A snapshot belongs to no tournament, so its time is shown in the zone of the newest."""
    newest = Tournament.objects.order_by("pk").last()
    with timezone.override(newest.zone if newest else None):
        return render(request, template, context)
