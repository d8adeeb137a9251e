"""An event's capacity, and the waiting list that fills it. The list is in order of entrants' numbers.

Only sign-ups are held to the capacity: an organiser may always confirm one more.
"""

from collections.abc import Collection

from tournaments.entries.services.clashes import Commitments
from tournaments.errors import Refusal
from tournaments.mail.letters import tell_of_place
from tournaments.messages import MessageType
from tournaments.models import Entrant, Event
from tournaments.services.transactions import Change

MOVED_UP = MessageType(
    "entry.moved_up", "%(name)s got a place from the waiting list", action="entrant.confirmed"
)


def free_places(event: Event) -> int | None:
    """None if there is no limit. Someone who still needs a partner holds a whole team's place."""
    if event.capacity is None:
        return None
    return max(0, event.capacity - event.entrants.filter(status=Entrant.Status.CONFIRMED).count())


def move_up(change: Change, *, but: Collection[Entrant] = ()) -> None:
    """Call after anything that may have freed a place, or freed a player who waits in another event."""
    for event in change.tournament.events.exclude(capacity=None):
        fill_places(event, change, but=but)


def fill_places(event: Event, change: Change, *, but: Collection[Entrant] = ()) -> None:
    """Pass over whoever has a place in another event at the same time. A published draw ends all this."""
    free = free_places(event)
    waiting = [each for each in event.entrants.filter(status=Entrant.Status.WAITLISTED) if each not in but]
    if free == 0 or not waiting or event.stages.public().exists():
        return
    commitments, moved = Commitments.of(event.tournament), 0
    for entrant in waiting:
        entrant.status = Entrant.Status.CONFIRMED
        try:
            commitments.check(entrant)
        except Refusal:
            continue
        entrant.save(update_fields=["status"])
        change.record(MOVED_UP(name=entrant), event=event)
        tell_of_place(entrant)
        if (moved := moved + 1) == free:
            return
