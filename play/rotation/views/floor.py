"""Empty chairs and the door, for a tablet that joined by its code or an account that keeps score."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from play.rotation.services.attendance import missed_elsewhere
from play.rotation.services.floor import chairs_to_watch, is_gathering, report_chair
from play.rotation.views.check_in import door_list, tick_off
from scoring.access import keeper_of, keeps_score
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_number
from tournaments.models import Event, Tournament


def _has_a_door(event: Event) -> bool:
    return event.door_check_in and is_gathering(event)


def _duties(request: HttpRequest, tournament: Tournament) -> list[tuple[str, str]]:
    """The name and address of each page on which this keeper can help now."""
    duties = []
    for event in tournament.events.all():
        if _has_a_door(event):
            duties.append((_("%s: check-in") % event, reverse("play:door", args=[event.pk])))
        if chairs_to_watch(event, keeper_of(request).device):
            duties.append((_("%s: empty chairs") % event, reverse("play:chairs", args=[event.pk])))
    return duties


@keeps_score
def floor(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    duties = _duties(request, tournament)
    return redirect(duties[0][1]) if duties else render(request, "play/floor/nothing.html")


@keeps_score
def chairs(request: HttpRequest, event: Event) -> HttpResponse:
    keeper = keeper_of(request)
    if request.method == "POST":
        empty, taken = whole_number(request.POST, "absent"), whole_number(request.POST, "present")
        with refusals_as_messages(request):
            report_chair(event, empty or taken or 0, keeper.actor, keeper.device, empty=bool(empty))
            return redirect(f"{request.path}#chair-{empty or taken}")
        return redirect(request.path)
    if not (seats := chairs_to_watch(event, keeper.device)):
        return redirect("play:floor", event.tournament_id)
    missed = missed_elsewhere(event)
    context = {
        "chairs": [(seat, missed.get(seat.entrant_id)) for seat in seats],
        "duties": _duties(request, event.tournament),
    }
    return render(request, "play/floor/chairs.html", context)


@keeps_score
def door(request: HttpRequest, event: Event) -> HttpResponse:
    if not _has_a_door(event):
        return redirect("play:floor", event.tournament_id)
    if request.method == "POST":
        tick_off(request, event, keeper_of(request).actor)
        return redirect(request.path)
    context = {**door_list(request, event), "duties": _duties(request, event.tournament)}
    return render(request, "play/floor/door.html", context)
