"""The game clocks: what devices read, and the organiser's buttons."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from hall.clocks.services import (
    add_minute,
    clock_of,
    count_down,
    pause_clock,
    reset_clock,
    set_game_length,
    set_warning,
    start_clock,
)
from hall.models import Clock
from hall.models.clocks import DUE_FOR
from tournaments.access import actor_of, organiser, published
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_number
from tournaments.models import Event, Tournament

BUTTONS = {"start": start_clock, "pause": pause_clock, "add": add_minute, "reset": reset_clock}
FIGURES = {"minutes": set_game_length, "warning": set_warning, "countdown": count_down}


def _reading(clock: Clock) -> dict[str, str | float]:
    if clock.ends_at:
        return {
            "state": Clock.State.RUNNING,
            "ends": clock.ends_at.timestamp(),
            "warning": clock.warning_seconds,
        }
    if until := clock.break_until:
        return {
            "state": Clock.State.BREAK,
            "ends": until.timestamp(),
            "lapses": (until + DUE_FOR).timestamp(),
            "left": clock.game_minutes * 60,
        }
    return {"state": clock.state, "left": clock.left.total_seconds()}


@published
@require_safe
@never_cache
def readings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """In seconds, with the server's time, so that a device needs to trust only its own stopwatch."""
    clocks = {event.pk: _reading(clock_of(event)) for event in tournament.events.select_related("clock")}
    return JsonResponse({"now": timezone.now().timestamp(), "clocks": clocks})


@organiser
@require_POST
def control(request: HttpRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        if name := next((name for name in FIGURES if name in request.POST), None):
            FIGURES[name](event, actor_of(request), whole_number(request.POST, name))
        elif press := BUTTONS.get(request.POST.get("press", "")):
            press(event, actor_of(request))
        else:
            raise BadRequest
    if request.POST.get("back") == "screens":
        return redirect("hall:screens", event.tournament_id)
    return redirect("hall:event", event.pk)
