"""Looking over a rotation's draw before it is published, and adjusting it by hand."""

from collections.abc import Collection
from dataclasses import replace

from django.utils.translation import gettext as _

from seeding.models import SeatDraw
from seeding.rotation.engine.contenders import Note
from seeding.rotation.engine.draw_notes import apart_notes, count_exceptions, skip_notes
from seeding.rotation.engine.tiering import overflow_notes
from seeding.rotation.services.seat_plans import SeatPlan
from seeding.rotation.services.seating import require_unpublished
from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Seat, Stage
from tournaments.services.transactions import Actor, changing

SWAPPED = MessageType("seats.swapped", "Swapped the seats of %(one)s and %(other)s")
PINNED = MessageType("seats.pinned", "Pinned the seats of %(names)s")
UNPINNED = MessageType("seats.unpinned", "Unpinned the seats of %(names)s", action="seats.pinned")


def draw_notes(plan: SeatPlan) -> list[Note]:
    """What the organiser should know about the seats as they now are, swaps included."""
    contenders = [plan.contender(seat) for seat in plan.seats]
    notes = skip_notes(plan.rotation) + apart_notes(plan.seating, contenders, plan.rotation)
    tiers = {seat.entrant_id: seat.tier or 0 for seat in plan.seats}
    if plan.draw.method == SeatDraw.Method.RANDOM or not plan.seats:
        return notes
    by_hand = {each["entrant"]: each["tier"] for each in plan.draw.field}
    wishes = [
        replace(each, tier=by_hand.get(seat.entrant_id))
        for each, seat in zip(contenders, plan.seats, strict=True)
    ]
    exceptions = count_exceptions(plan.seating, tiers, plan.rotation, plan.draw.pattern)
    return notes + overflow_notes(wishes, tiers) + exceptions.notes


def _seats_of(plan: SeatPlan, entrant_ids: Collection[int]) -> list[Seat]:
    seats = [seat for seat in plan.seats if seat.entrant_id in entrant_ids]
    if len(seats) != len(set(entrant_ids)):
        raise Refusal(_("Someone you chose no longer has a seat. Choose again."))
    return seats


def swap_seats(stage: Stage, entrant_ids: Collection[int], actor: Actor) -> None:
    with changing(stage.event.tournament, actor) as change:
        require_unpublished(stage)
        plan = SeatPlan.of(stage)
        if len(seats := _seats_of(plan, entrant_ids)) != 2:
            raise Refusal(_("Tick exactly two entrants to swap their seats."))
        one, other = seats
        one.table, one.moves, other.table, other.moves = other.table, other.moves, one.table, one.moves
        # No two may hold one seat even for a moment.
        Seat.objects.filter(pk=other.pk).update(table=None)
        one.save()
        other.save()
        plan.draw.swaps += 1
        plan.draw.save()
        change.record(SWAPPED(one=one.entrant, other=other.entrant), event=stage.event)


def pin_seats(stage: Stage, entrant_ids: Collection[int], actor: Actor, *, pinned: bool = True) -> None:
    """A pinned entrant keeps their seat when the others are drawn again."""
    with changing(stage.event.tournament, actor) as change:
        require_unpublished(stage)
        if not (seats := _seats_of(SeatPlan.of(stage), entrant_ids)):
            raise Refusal(_("Tick at least one entrant first."))
        Seat.objects.filter(pk__in=[seat.pk for seat in seats]).update(pinned=pinned)
        change.record(
            (PINNED if pinned else UNPINNED)(names=[seat.entrant for seat in seats]), event=stage.event
        )
