"""Storing what a finished event adds to past results, so that ratings need not work it out."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.executor import MigrationExecutor

from play.placings.results import placings
from scoring.services.standings import stage_standings
from seeding.models import EventRecord
from tournaments.models import Event, Stage


def store_record(event: Event) -> None:
    """An event that is not finished has none."""
    stages = list(event.stages.all())
    if not stages or stages[-1].status != Stage.Status.FINISHED:
        EventRecord.objects.filter(event=event).delete()
        return
    results: list[list[object]] = [[each.entrant.pk, each.place] for each in placings(event)]
    for stage in stages:
        for pool in stage_standings(stage, final=True).pools:
            results += [
                [row.id, row.rank, f"pool {pool.pool.pk}", row.games, row.points, row.twenties]
                for row in pool.rows
                if row.games and not row.stand_in
            ]
    if not EventRecord.objects.filter(event=event, results=results).exists():
        EventRecord(event=event, results=results).save()


def store_missing_records(using: str, **rest: Any) -> None:
    """Receives `post_migrate`. Placings need today's code, which a migration cannot call."""
    if using != DEFAULT_DB_ALIAS or not rest.get("plan"):
        return
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        for event in Event.objects.filter(stages__declared_final=True, record=None):
            store_record(event)
