"""What has become of the email that was queued."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments import access
from tournaments.mail.outbox import can_send, try_again, undelivered
from tournaments.models import Tournament

PAGE_SIZE = 100


@access.organiser
def outbox(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        _try_again(request, tournament)
        return redirect("tournaments:outbox", tournament.pk)
    failures_first = tournament.mail.order_by(Case(When(error="", then=1), default=0), "-pk")
    context = {
        "can_send": can_send(),
        "undelivered": undelivered(tournament).count(),
        "page": Paginator(failures_first.select_related("player"), PAGE_SIZE).get_page(
            request.GET.get("page")
        ),
    }
    return render(request, "tournaments/mail/outbox.html", context)


@access.owner
@require_POST
def resend_invitations(request: HttpRequest) -> HttpResponse:
    _try_again(request, None)
    return redirect("tournaments:accounts")


def _try_again(request: HttpRequest, tournament: Tournament | None) -> None:
    if can_send() and try_again(tournament):
        messages.success(request, _("Trying again. Reload this page in a moment to see how it went."))
