"""The format editor, and copying a whole tournament."""

import datetime
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from seeding.formats.engine.formats import MOST_STAGES, Format, Intake, Kind, StagePlan, Take
from seeding.formats.engine.presets import PRESETS
from seeding.formats.engine.sentences import describe
from seeding.formats.forms.formats import (
    TIEBREAKS,
    CopyForm,
    EditorForm,
    StageFormSet,
    TiebreakForm,
    stage_initial,
)
from seeding.formats.services import copying
from seeding.formats.services.estimates import field_size, forecast
from seeding.formats.services.saved import save_format
from seeding.formats.services.stages import apply_format, format_of, set_tiebreaks
from tournaments.access import actor_of, organiser, user_of
from tournaments.errors import Refusal
from tournaments.forms.rendering import refusals_on
from tournaments.forms.values import whole_number, whole_numbers
from tournaments.models import Event, Stage, Tournament
from tournaments.services.tournaments import organisation_of
from tournaments.views.once import once

# What the estimates assume until people have entered.
USUAL_FIELD = 32


@organiser
def edit_format(request: HttpRequest, event: Event) -> HttpResponse:
    stored = format_of(event)
    if request.method != "POST":
        present = field_size(event)
        values = {
            "drawn": event.stages.exclude(status=Stage.Status.PLANNED).count(),
            "entrants": present if present > 1 else USUAL_FIELD,
        }
        return _editor(request, event, EditorForm(values), stored)

    form, stages = EditorForm(request.POST), StageFormSet(request.POST)
    format = None
    if form.is_valid():
        with refusals_on(form):
            format = _edited(request, event, form, stages, stored[: form.cleaned_data["drawn"]])
            if format is not None and request.POST.keys() & {"save", "keep"}:
                _save(request, event, form, format)
                return redirect("seeding:format" if "keep" in request.POST else "hall:event", event.pk)
    if "HX-Request" in request.headers:
        context = {"form": form, "stages": stages, **_forecast(event, form, format)}
        return render(request, "seeding/format/forecast.html", context)
    return _editor(request, event, form, format, None if format is not None else stages)


def _edited(
    request: HttpRequest, event: Event, form: EditorForm, stages: Any, drawn: Format
) -> Format | None:
    """The format as typed, after whatever the pressed button does to it. None if a field is at fault."""
    if "load" in request.POST:
        return drawn + _starting_point(event, form.cleaned_data["start_from"])[len(drawn) :]
    removed = whole_number(request.POST, "remove")
    kept = [stage for index, stage in enumerate(stages) if index != removed]
    if stages.non_form_errors() or not all(stage.is_valid() and stage.cleaned_data for stage in kept):
        return None
    format = drawn + tuple(stage.plan() for stage in kept)
    if "add" in request.POST and len(format) < MOST_STAGES:
        format = _with_another_stage(format, len(drawn))
    if "adapt" in request.POST:
        format = drawn + forecast(event, format, _entrants(event, form)).estimate.format[len(drawn) :]
    return format


def _starting_point(event: Event, key: str) -> Format:
    saved = {str(each.pk): each.format for each in event.tournament.organisation.saved_formats.all()}
    formats = saved | {name: preset.format for name, preset in PRESETS.items()}
    if key not in formats:
        raise Refusal(_("Choose a format to start from."))
    return formats[key]


def _with_another_stage(format: Format, drawn: int) -> Format:
    """A knockout at the end or, as nothing can follow one, pools before it."""
    if not format:
        return (StagePlan(_("Pools"), Kind.POOLS),)
    if not format[-1].is_bracket or len(format) == drawn:
        return (*format, StagePlan(_("Knockout"), Kind.KNOCKOUT, Intake(Take.OVERALL, 4)))
    return (*format[:-1], StagePlan(_("Pools"), Kind.POOLS, pools=2), format[-1])


def _save(request: HttpRequest, event: Event, form: EditorForm, format: Format) -> None:
    apply_format(event, format, actor_of(request))
    if "keep" in request.POST:
        kept = save_format(event.tournament.organisation, form.cleaned_data["keep_as"], format)
        messages.success(request, _("Saved the format, and kept it as “%(name)s”.") % {"name": kept})
    else:
        messages.success(request, _("Saved the format."))


def _entrants(event: Event, form: EditorForm) -> int:
    return int(form.cleaned_data.get("entrants") or max(field_size(event), 2))


def _forecast(event: Event, form: EditorForm, format: Format | None) -> dict[str, Any]:
    if not format:
        return {}
    try:
        found = forecast(event, format, _entrants(event, form))
    except Refusal as refusal:
        return {"refusal": refusal}
    rows = [(stage, describe(stage.plan, stage.sizes)) for stage in found.estimate.stages]
    return {"forecast": found, "rows": rows, "adapted": found.estimate.format != format}


def _editor(
    request: HttpRequest, event: Event, form: EditorForm, format: Format | None, faulty: Any = None
) -> HttpResponse:
    form.is_valid()
    stored, drawn = format_of(event), form.cleaned_data.get("drawn", 0)
    if faulty is None or not faulty.management_form.is_valid():
        faulty = StageFormSet(initial=[stage_initial(plan) for plan in (format or ())[drawn:]])
    context = {
        "form": form,
        "stages": faulty,
        "drawn": [
            (stage, describe(plan)) for stage, plan in zip(event.stages.all(), stored[:drawn], strict=False)
        ],
        "unsaved": format != stored,
        "presets": PRESETS,
        "saved": event.tournament.organisation.saved_formats.all(),
        "present": field_size(event),
        **_forecast(event, form, format),
    }
    return render(request, "seeding/format/editor.html", context)


@organiser
def edit_tiebreaks(request: HttpRequest, stage: Stage) -> HttpResponse:
    form = TiebreakForm(request.POST or None, initial=dict(zip(TIEBREAKS, stage.tiebreaks, strict=False)))
    if form.is_valid():
        with refusals_on(form):
            set_tiebreaks(stage, form.tiebreaks, actor_of(request))
            messages.success(request, _("Saved the tie-breaks. The standings use them now."))
            return redirect("seeding:format", stage.event_id)
    return render(request, "seeding/format/tiebreaks.html", {"form": form})


@organiser
@require_POST
def forget_format(request: HttpRequest, event: Event) -> HttpResponse:
    event.tournament.organisation.saved_formats.filter(pk__in=whole_numbers(request.POST, "format")).delete()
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
