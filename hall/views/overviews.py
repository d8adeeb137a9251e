"""Where things stand: the home page, and the overviews of a tournament and an event."""

from django.contrib.auth.models import User
from django.core.paginator import Paginator
from django.db.models import Count, F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from hall.public.games import Fixture
from hall.public.pairings import fixtures_of, progress_of
from hall.services.progress import EventProgress, Step, event_progress, next_step
from tournaments.access import anyone, organiser, rights_of, scorekeeper, tournaments_of, user_of
from tournaments.models import Event, Tournament

TOURNAMENTS_A_PAGE = 24
MOST_CALLED_OUT = 16


@anyone
def home(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        tournaments, template = tournaments_of(request.user), "hall/home_signed_in.html"
    else:
        tournaments, template = Tournament.objects.filter(published=True), "hall/home.html"
    listed = tournaments.annotate(event_count=Count("events")).order_by("-date", "-id")
    page = Paginator(listed, TOURNAMENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, template, {"page": page})


@scorekeeper
def tournament_overview(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not rights_of(user_of(request), tournament).organise:
        return redirect("scoring:pad", tournament.pk)
    slots: dict[str, list[tuple[EventProgress, Step]]] = {}
    for event in tournament.events.order_by(F("starts_at").asc(nulls_last=True), "pk"):
        progress = event_progress(event)
        slots.setdefault(event.time_slot.capitalize(), []).append((progress, next_step(progress)))
    entrants = [progress.entrants for events in slots.values() for progress, _step in events]
    context = {"slots": list(slots.items()), "several": len(entrants) > 1, "any_entrants": any(entrants)}
    return render(request, "hall/tournament.html", context)


@organiser
def event_overview(request: HttpRequest, event: Event) -> HttpResponse:
    progress = event_progress(event)
    context = {
        "progress": progress,
        "step": next_step(progress),
        "fixtures": _games_to_call_out(progress),
        "shares_hall": event.tournament.events.count() > 1,
    }
    return render(request, "hall/event.html", context)


def _games_to_call_out(progress: EventProgress) -> list[Fixture]:
    """Where the field is small, the organiser reads out each game's pairings."""
    current = progress.current
    if current is None or current.all_in or progress.entrants > MOST_CALLED_OUT:
        return []
    number = progress_of(current.stage).current
    return fixtures_of(current.stage, number=number) if number else []
