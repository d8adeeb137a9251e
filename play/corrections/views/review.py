"""Changing a draw after a correction, or for a qualifier who has gone home."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from play.advancing.services.replacements import (
    move_everyone_up,
    no_way_to_fill,
    preview_moving_up,
    preview_replacement,
    replace_qualifier,
)
from play.corrections import effects as corrections
from play.corrections.effects import Remedy
from seeding.formats.services.stages import stage_before
from tournaments.access import actor_of, organiser
from tournaments.forms.rendering import refusals_as_messages
from tournaments.models import Entrant, Stage


@organiser
def review(request: HttpRequest, stage: Stage) -> HttpResponse:
    if request.POST.get("remedy") in list(Remedy):
        remedy, fingerprint = Remedy(request.POST["remedy"]), request.POST.get("fingerprint", "")
        with refusals_as_messages(request):
            corrections.settle_correction(stage, remedy, actor_of(request), fingerprint=fingerprint)
            text = _("%(stage)s stays as it was.") if remedy == Remedy.KEEP else _("%(stage)s is changed.")
            messages.success(request, text % {"stage": stage})
            return redirect("play:advance", stage.pk)
        return redirect("play:corrections", stage.pk)
    context = {
        "effect": corrections.draw_effect(stage),
        "brackets": corrections.bracket_effects(stage),
        "before": stage_before(stage),
    }
    return render(request, "play/advance/corrections.html", context)


@organiser
def replace(request: HttpRequest, stage: Stage, number: int) -> HttpResponse:
    entrant = get_object_or_404(stage.event.entrants, number=number)
    with refusals_as_messages(request):
        if request.method != "POST":
            return render(request, "play/advance/replace.html", _ways_to_replace(stage, entrant))
        if "move_up" in request.POST:
            move_everyone_up(stage, entrant, actor_of(request))
            messages.success(request, _("Everyone below %(gone)s has moved up.") % {"gone": entrant})
        else:
            heir = replace_qualifier(stage, entrant, actor_of(request))
            text = _("%(heir)s takes the place of %(gone)s.") % {"heir": heir, "gone": entrant}
            messages.success(request, text)
    return redirect("play:advance", stage.pk)


def _ways_to_replace(stage: Stage, entrant: Entrant) -> dict[str, Any]:
    moving_up, replacement = preview_moving_up(stage, entrant), preview_replacement(stage, entrant)
    if not (moving_up or replacement):
        raise no_way_to_fill(entrant)
    ties = (moving_up.found.ties if moving_up else []) or (replacement.ties if replacement else [])
    ways = {"moving_up": moving_up, "replacement": replacement}
    return {"leaver": entrant, "before": stage_before(stage), "ties": ties, **ways}
