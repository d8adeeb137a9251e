"""Counting the scores that other seats would take out of a rotation's schedule."""

from seeding.engine.rotation import FirstSeat, Rotation, Seating
from seeding.services.schedules.timetable import POLICY
from tournaments.models import Game, Stage


def scores_set_aside(stage: Stage, rotation: Rotation, seating: Seating) -> int:
    kept = {(each.game, each.up, each.down) for each in rotation.schedule(seating)}
    played = Game.objects.filter(pool__stage=stage, result__isnull=False).exclude(
        result__report__actor=POLICY.name
    )
    return len(set(played.values_list("number", "side_a", "side_b")) - kept)


def scores_set_aside_by_undo(stage: Stage) -> int:
    """Those of games that came about through the last reseating."""
    if (last := stage.seat_repairs.last()) is None:
        return 0
    ids, tables = dict(stage.event.entrants.values_list("number", "pk")), last.tables_before
    seating = {
        FirstSeat(tables.index(seat["table"]) + 1, seat["moves"]): ids[seat["number"]]
        for seat in last.seats_before
        if seat["number"] in ids
    }
    return scores_set_aside(stage, Rotation(len(tables), min(last.games_before, len(tables))), seating)
