"""The draw of a rotation: its options, its preview, and publishing it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from play.day.draws import require_seen
from play.rotation.services import publishing
from play.rotation.services.attendance import missed_elsewhere
from seeding.ratings.services.strength import event_strengths
from seeding.rotation.engine.rotation import tables_for
from seeding.rotation.forms import METHODS, DrawForm
from seeding.rotation.services import seating
from seeding.rotation.services.adjustments import draw_notes, pin_seats, swap_seats
from seeding.rotation.services.seat_plans import SeatPlan
from tournaments.access import actor_of, organiser
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_number, whole_numbers
from tournaments.models import Entrant, Event, Stage
from tournaments.services.jobs import start_job
from tournaments.services.transactions import changing


@organiser
def current_draw(request: HttpRequest, event: Event) -> HttpResponse:
    """Lead to the draw of the stage in play, or else of the next to be played."""
    stage = event.stages.exclude(status=Stage.Status.FINISHED).first() or event.stages.last()
    return redirect("play:draw", stage.pk) if stage else redirect("seeding:format", event.pk)


def _seen(request: HttpRequest) -> str:
    return request.POST.get("seen", "")


def _field(stage: Stage) -> dict[str, Any]:
    count = Entrant.objects.ready().filter(event=stage.event).count()
    return {
        "entrant_count": count,
        "table_count": tables_for(count),
        "ranked_count": sum(each.rank is not None for each in event_strengths(stage.event).values()),
        "tables_open": len(stage.event.tables),
        "too_small": (stage.games or 0) > tables_for(count),
    }


def _seats(stage: Stage) -> dict[str, Any]:
    plan = SeatPlan.of(stage)
    at = {(seat.table, seat.moves): seat for seat in plan.seats}
    return {
        "plan": plan,
        "tables": [(table, [at.get((table, "up")), at.get((table, "down"))]) for table in plan.pool.tables],
        "notes": draw_notes(plan),
        "unseated": plan.unseated(),
        "gone": plan.dropped_out(),
        "old_scores": None if stage.is_public else publishing.scores_in_seats(stage),
    }


@organiser
def draw(request: HttpRequest, stage: Stage) -> HttpResponse:
    if stage.kind != Stage.Kind.ROTATION:
        return redirect("play:advance", stage.pk)
    form = DrawForm(request.POST or None, stage=stage)
    if form.is_valid():
        # The seed is chosen now, so that a job that has to run twice draws the same seats.
        seed = form.cleaned_data["seed"]
        options = form.cleaned_data | {"seed": seating.new_seed() if seed is None else seed}
        tournament, title = stage.event.tournament, _("Drawing the seats")
        return redirect(
            start_job(
                "draw_seats",
                tournament,
                actor_of(request),
                title=title,
                back=request.path,
                stage_id=stage.pk,
                options=options,
            )
        )
    missed = [] if stage.is_public else stage.event.entrants.filter(pk__in=missed_elsewhere(stage.event))
    context = {"form": form, "methods": METHODS, "missed": missed}
    if stage.status == Stage.Status.PLANNED:
        return render(request, "play/draw/start.html", context | _field(stage))
    return render(request, "play/draw/seats.html", context | _seats(stage))


@organiser
@require_POST
def adjust(request: HttpRequest, stage: Stage) -> HttpResponse:
    chosen, action = whole_numbers(request.POST, "entrant"), request.POST.get("action")
    with refusals_as_messages(request), changing(stage.event.tournament, actor_of(request)):
        require_seen(stage, _seen(request))
        if action == "swap":
            swap_seats(stage, chosen, actor_of(request))
            messages.success(request, _("Swapped. Pin both seats if they should survive another draw."))
        else:
            pin_seats(stage, chosen, actor_of(request), pinned=action == "pin")
            messages.success(request, _("Pinned.") if action == "pin" else _("Unpinned."))
    return redirect("play:draw", stage.pk)


@organiser
@require_POST
def publish(request: HttpRequest, stage: Stage) -> HttpResponse:
    with refusals_as_messages(request):
        publishing.publish_seats(
            stage, actor_of(request), keep_scores="keep_scores" in request.POST, seen=_seen(request)
        )
        messages.success(request, _("The seats are published. Players can now find their tables."))
        return redirect("hall:event", stage.event_id)
    return redirect("play:draw", stage.pk)


@organiser
@require_POST
def step_back(request: HttpRequest, stage: Stage) -> HttpResponse:
    with refusals_as_messages(request), changing(stage.event.tournament, actor_of(request)):
        require_seen(stage, _seen(request))
        if request.POST.get("action") == "discard":
            seating.discard_draw(stage, actor_of(request))
        else:
            publishing.unpublish_seats(stage, actor_of(request))
            messages.success(
                request, _("The draw is private again. Publish the same seats to get its scores back.")
            )
    return redirect("play:draw", stage.pk)


@organiser
@require_POST
def fit_small_field(request: HttpRequest, stage: Stage) -> HttpResponse:
    with refusals_as_messages(request):
        publishing.fit_small_field(stage, actor_of(request), games=whole_number(request.POST, "games"))
    return redirect("play:draw", stage.pk)
