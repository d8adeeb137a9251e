"""Everything that a score pad loads ahead, so that it can go on with no network."""

from dataclasses import asdict
from typing import Any

from django.db.models import Exists, F, OuterRef, Q

from scoring.models import Device
from scoring.services.games import rules_of, with_status
from tournaments.models import Entrant, Game, Stage, Tournament


def pad_schedule(tournament: Tournament, device: Device | None) -> dict[str, Any]:
    """The games at a device's tables, or at all of them, in each stage that still has scores to take."""
    missing = Game.objects.without_byes().filter(pool__stage=OuterRef("pk")).exclude(result__finished=True)
    stages = Stage.objects.public().filter(
        Q(status=Stage.Status.PUBLISHED) | Exists(missing), event__tournament=tournament
    )
    games = Game.objects.without_byes().filter(pool__stage__in=stages)
    if device:
        games = games.filter(table__range=(device.first_table, device.last_table))
    fields = ("id", "number", "wave", "table", "side_a", "side_b", "first_shot", "race_to", "status")
    related = ("pool__stage", "match__name", "result__data", "result__report__key")
    rows: list[dict[str, Any]] = list(with_status(games).values(*fields, *related))
    entrants = Entrant.objects.filter(Q(pk__in=games.values("side_a")) | Q(pk__in=games.values("side_b")))
    in_use = stages.filter(pk__in={row["pool__stage"] for row in rows}).select_related("event")
    # A pad opens at the first that lacks scores: the morning's before the afternoon's, and stragglers last.
    by_start = in_use.order_by(F("event__starts_at").asc(nulls_last=True), "pk")
    ordered = sorted(by_start, key=lambda stage: stage.status == Stage.Status.FINISHED)
    return {
        "stages": [_stage(stage) for stage in ordered],
        "entrants": {each.pk: {"name": each.name, "number": each.number} for each in entrants},
        "games": [_game(row) for row in rows],
    }


def _stage(stage: Stage) -> dict[str, Any]:
    event = stage.event
    colours = [
        {"colour": event.colour(moves).value, "label": f"{event.colour(moves).label} {arrow}"}
        for moves, arrow in (("up", "↑"), ("down", "↓"))
    ]
    return {
        "id": stage.pk,
        "event": event.pk,
        "name": f"{event.name} · {stage.name}",
        "locked": stage.locked,
        "knockout": stage.kind == Stage.Kind.KNOCKOUT,
        "colours": colours if stage.kind == Stage.Kind.ROTATION else None,
        "rules": asdict(rules_of(stage)),
    }


def _game(row: dict[str, Any]) -> dict[str, Any]:
    return {
        **{key: row[key] for key in ("id", "number", "wave", "table", "first_shot", "race_to")},
        "stage": row["pool__stage"],
        "match": row["match__name"],
        "sides": [row["side_a"], row["side_b"]],
        "disputed": row["status"] == "disputed",
        "score": row["result__data"],
        "report": row["result__report__key"],
    }
