"""Events that were finished in Twenties, as past results."""

import datetime

from django.core.cache import cache
from django.db.models import OuterRef, Subquery

from play.placings.results import placings
from scoring.services.standings import stage_standings
from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.services.name_matches import identity_of
from tournaments.models import Entrant, Event, Installation, Organisation, Stage


def finished_events(
    organisation: Organisation, before: datetime.date = datetime.date.max
) -> dict[int, PastEvent]:
    """By event id. They are worked out from the scores, so a late correction reaches the ratings."""
    last_stage = Stage.objects.filter(event=OuterRef("pk")).order_by("-position")[:1]
    events = (
        Event.objects.alias(status=Subquery(last_stage.values("status")))
        .filter(
            status=Stage.Status.FINISHED,
            tournament__organisation=organisation,
            tournament__practice=False,
            tournament__date__lt=before,
        )
        .select_related("tournament")
    )
    if not events:
        return {}
    players = {}
    for pk, *ids in Entrant.objects.filter(event__in=events).values_list("pk", "player", "partner"):
        players[pk] = tuple(identity_of(each) for each in ids if each)

    epoch, finished = Installation.get().epoch, {}
    for event in events:
        key = f"past-results:{epoch}:{event.pk}:{event.revision}"
        if (results := cache.get(key)) is None:
            cache.set(key, results := _results(event), timeout=None)
        finished[event.pk] = PastEvent(
            event.tournament.name,
            event.tournament.date,
            tuple(result._replace(players=players[pk]) for pk, result in results if pk in players),
            event.division,
            event.category,
            event.event_class,
        )
    return finished


def _results(event: Event) -> list[tuple[int, PastResult]]:
    results = [(each.entrant.pk, PastResult((), each.place)) for each in placings(event)]
    for stage in event.stages.all():
        for pool in stage_standings(stage, final=True).pools:
            results += [
                (
                    row.id,
                    PastResult((), row.rank, f"pool {pool.pool.pk}", row.games, row.points, row.twenties),
                )
                for row in pool.rows
                if row.games and not row.stand_in
            ]
    return results
