"""Draws and reseatings know entrants by number, so they have to follow a change of number."""

from typing import Any

from seeding.models import SeatDraw, SeatRepair, StageDraw


def follow_renumbering(event_id: int, before: int, after: int, **rest: Any) -> None:
    """Receives `renumbered`."""

    def renumber(number: int) -> int:
        return after if number == before else number

    for draw in SeatDraw.objects.filter(stage__event=event_id):
        draw.apart = [list(map(renumber, group)) for group in draw.apart]
        draw.field = [row | {"number": renumber(row["number"])} for row in draw.field]
        draw.save(update_fields=["apart", "field"])
    for repair in SeatRepair.objects.filter(stage__event=event_id):
        repair.absent = list(map(renumber, repair.absent))
        repair.seats_before = [seat | {"number": renumber(seat["number"])} for seat in repair.seats_before]
        repair.save(update_fields=["absent", "seats_before"])
    for drawn in StageDraw.objects.filter(stage__event=event_id):
        drawn.gone = sorted(map(renumber, drawn.gone))
        drawn.qualified = [list(map(renumber, pool)) for pool in drawn.qualified]
        drawn.save(update_fields=["gone", "qualified"])
