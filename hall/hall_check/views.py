"""The organiser's check of the hall, and the test page that a phone opens for it."""

import zlib
from datetime import UTC, datetime
from http import HTTPStatus

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from hall.connecting.addresses import connection_of
from hall.connecting.services import confirm_address
from hall.hall_check.findings import Verdict, findings
from hall.hall_check.visits import is_from_this_computer, note_visit, visits_at
from tournaments.access import actor_of, anyone, organiser
from tournaments.forms.rendering import refusals_as_messages
from tournaments.models import Tournament

#: The last second of the year 2999. A phone that says later has no clock worth comparing.
LATEST_TIME = 32_503_679_999


@organiser
def check(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if settings.PUBLIC_URL:
        return redirect("hall:connect", tournament.pk)
    if request.method == "POST":
        with refusals_as_messages(request):
            if address := request.POST.get("address"):
                confirm_address(tournament, actor_of(request), address)
        return redirect("hall:check", tournament.pk)

    connection = connection_of(request, tournament)
    visits = visits_at(connection.origins)
    found = findings(connection, visits)
    # The page asks again and again, and is redrawn only when it would differ.
    version = str(zlib.crc32(repr((connection, found)).encode()))
    if "HX-Request" in request.headers and request.GET.get("version") == version:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {
        "findings": found,
        "unready": sum(each.verdict != Verdict.READY for each in found.values()),
        "origins": [connection.current, *connection.others] if connection.current else [],
        "test_path": reverse("hall:hello"),
        "version": version,
    }
    return render(request, "hall/check/check.html", context)


@anyone
@never_cache
def hello(request: HttpRequest) -> HttpResponse:
    if settings.PUBLIC_URL:
        raise Http404
    is_own = is_from_this_computer(request)
    if not is_own:
        note_visit(request, _time_from(request.GET.get("clock", "")))
    if "clock" in request.GET:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "hall/check/hello.html", {"is_own": is_own})


def _time_from(seconds: str) -> datetime | None:
    try:
        return datetime.fromtimestamp(int(seconds), UTC) if 0 <= int(seconds) <= LATEST_TIME else None
    except ValueError:
        return None
