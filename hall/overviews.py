"""Where things stand: the overviews of a tournament and an event."""

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from hall.public.events import SharedEvent, shared_event
from hall.public.games import Fixture
from hall.public.pairings import fixtures_of, progress_of
from play.overview.progress import EventProgress, Step, event_progress, next_step
from scoring.services.standings import PoolStandings
from tournaments.access import organiser, rights_of, scorekeeper, user_of
from tournaments.models import Event, Stage, Tournament

#: Up to this many entrants, the organiser reads out the pairings and the standings from the overview.
SMALL_FIELD = 16


@scorekeeper
def tournament_overview(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not rights_of(user_of(request), tournament).organise:
        return redirect("play:pad", tournament.pk)
    slots: dict[str, list[tuple[EventProgress, Step]]] = {}
    for event in tournament.events.order_by(F("starts_at").asc(nulls_last=True), "pk"):
        progress = event_progress(event)
        slots.setdefault(event.time_slot.capitalize(), []).append((progress, next_step(progress)))
    entrants = [progress.entrants for events in slots.values() for progress, _step in events]
    context = {"slots": list(slots.items()), "several": len(entrants) > 1, "any_entrants": any(entrants)}
    return render(request, "hall/tournament.html", context)


@organiser
def event_overview(request: HttpRequest, event: Event) -> HttpResponse:
    progress, shared = event_progress(event), shared_event(event)
    current, is_small = progress.current, progress.entrants <= SMALL_FIELD
    playing = current.stage if current and current.current_game else None
    context = {
        "progress": progress,
        "step": next_step(progress),
        "playing": playing,
        "fixtures": _current_games(playing) if playing and is_small else [],
        "table": _only_table(shared) if is_small else None,
        "podiums": shared.results.podiums if shared.is_finished else [],
        "shares_hall": event.tournament.events.count() > 1,
    }
    return render(request, "hall/event.html", context)


def _current_games(stage: Stage) -> list[Fixture]:
    number = progress_of(stage).current
    return fixtures_of(stage, number=number) if number else []


def _only_table(shared: SharedEvent) -> PoolStandings | None:
    """The standings, if they are one table and it has a result."""
    tables = [table for stage in shared.public_standings for table in stage.pools]
    return (
        tables[0]
        if len(tables) == len(shared.stages) == 1 and any(row.games for row in tables[0].rows)
        else None
    )
