"""The public's version of the fairness page."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from hall.live.sharing import shared
from seeding.rotation.views.fairness import drawn_plan, fairness_context, field_download
from tournaments.access import published
from tournaments.models import Stage


@published
@shared
def page(request: HttpRequest, stage: Stage) -> HttpResponse:
    return render(
        request, "hall/public/fairness.html", fairness_context(request, drawn_plan(stage), public=True)
    )


@published
def field(request: HttpRequest, stage: Stage) -> HttpResponse:
    if not stage.event.tiers_public:
        raise Http404
    return field_download(stage)
