"""Season tables, for the organiser and the public."""

import datetime
from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from results.models import Season
from results.seasons import services
from results.seasons.forms import SeasonForm
from scoring.services.labels import rank_labels
from tournaments.access import actor_of, anyone, signed_in, user_of
from tournaments.forms.rendering import refusals_on
from tournaments.services.club_records import clubs_of
from tournaments.services.tournaments import organisation_of
from tournaments.views.once import once


def _own(request: HttpRequest) -> QuerySet[Season]:
    return Season.objects.filter(organisation__in=clubs_of(user_of(request)))


@signed_in
def seasons(request: HttpRequest) -> HttpResponse:
    return render(request, "results/seasons/list.html", {"seasons": _own(request)})


@signed_in
@once
def new_season(request: HttpRequest) -> HttpResponse:
    organisation = organisation_of(user_of(request))
    starts = services.usual_first_day(organisation, timezone.localdate())
    ends = starts.replace(year=starts.year + 1, day=1) - datetime.timedelta(days=1)
    years = str(starts.year) if starts.year == ends.year else f"{starts.year}–{ends:%y}"
    name = _("Season %(years)s") % {"years": years}
    return _edit(request, Season(organisation=organisation, name=name, starts=starts, ends=ends))


@signed_in
def edit_season(request: HttpRequest, season: int) -> HttpResponse:
    return _edit(request, get_object_or_404(_own(request), pk=season))


def _edit(request: HttpRequest, season: Season) -> HttpResponse:
    form = SeasonForm(request.POST or None, instance=season)
    if form.is_valid():
        with refusals_on(form):
            services.save_season(season, actor_of(request), **form.cleaned_data)
            return redirect("results:season", season.pk)
    return render(request, "results/seasons/edit.html", {"form": form, "season": season})


@signed_in
@require_POST
def delete_season(request: HttpRequest, season: int) -> HttpResponse:
    found = get_object_or_404(_own(request), pk=season)
    services.delete_season(found, actor_of(request))
    messages.success(request, _("Deleted %(season)s. Its events are untouched.") % {"season": found})
    return redirect("results:seasons")


@signed_in
def own_season(request: HttpRequest, season: int) -> HttpResponse:
    found = get_object_or_404(_own(request), pk=season)
    return render(request, "results/seasons/own.html", _table(found, public=False))


@anyone
def public_season(request: HttpRequest, season: int) -> HttpResponse:
    found = get_object_or_404(Season, pk=season, published=True)
    return render(request, "results/seasons/public.html", _table(found, public=True))


def _table(season: Season, *, public: bool) -> dict[str, Any]:
    table = services.season_table(season, public=public)
    rows = zip(rank_labels([row.rank for row in table.rows]), table.rows, strict=True)
    return {"season": season, "table": table, "rows": list(rows), "private": not public}
