"""The audit log."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.access import organiser
from tournaments.forms.audit import AuditSearch
from tournaments.models import Tournament

ENTRIES_A_PAGE = 100


@organiser
@require_safe
def audit(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = AuditSearch(request.GET, tournament)
    page = Paginator(form.entries(), ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/audit.html", {"form": form, "page": page})
