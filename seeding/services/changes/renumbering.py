"""Draws and reseatings know entrants by number, so they have to follow a change of number."""

from typing import Any

from seeding.models import SeatDraw, SeatRepair
from seeding.services.advancing.line_ups import remember
from tournaments.models import Stage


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
    for stage in Stage.objects.filter(event=event_id):
        kept = stage.plan.get("draw", {})
        if "qualified" in kept:
            qualified = [list(map(renumber, pool)) for pool in kept["qualified"]]
            remember(stage, gone=sorted(map(renumber, kept["gone"])), qualified=qualified)
