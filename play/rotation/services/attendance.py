"""Who has come: checking in at the door, and marking no-shows."""

from collections.abc import Collection

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Entrant, Event
from tournaments.services.transactions import Actor, changing

_NAMES_IN_THE_LOG = 10

SEVERAL = MessageType("attendance.several", "%(count)s entrants")
_MARKED: dict[str, MessageType] = {
    Entrant.Attendance.EXPECTED: MessageType(
        "attendance.expected", "Expected: %(who)s", action="attendance.set"
    ),
    Entrant.Attendance.CHECKED_IN: MessageType(
        "attendance.checked_in", "Checked in: %(who)s", action="attendance.set"
    ),
    Entrant.Attendance.ABSENT: MessageType("attendance.absent", "No-show: %(who)s", action="attendance.set"),
}


def confirmed(event: Event) -> QuerySet[Entrant]:
    return Entrant.objects.filter(event=event, status=Entrant.Status.CONFIRMED)


def missed_elsewhere(event: Event) -> dict[int, Event]:
    """By the id of each entrant still expected: another event that day for which they were a no-show.

    It is only a hint, since a team is a no-show when either partner is.
    """
    absent = Entrant.objects.filter(
        event__tournament=event.tournament_id, attendance=Entrant.Attendance.ABSENT
    )
    missed = {
        player.pk: each.event
        for each in absent.exclude(event=event).select_related("event")
        for player in each.players
    }
    expected = confirmed(event).filter(attendance=Entrant.Attendance.EXPECTED) if missed else []
    return {each.pk: missed[player.pk] for each in expected for player in each.players if player.pk in missed}


def set_attendance(event: Event, entrant_ids: Collection[int], attendance: str, actor: Actor) -> None:
    """This moves nobody. Once seats are published, `repair_seats` acts on the marks."""
    with changing(event.tournament, actor) as change:
        entrants = list(confirmed(event).filter(pk__in=entrant_ids))
        if len(entrants) != len(set(entrant_ids)):
            raise Refusal(_("Only confirmed entrants of this event can be checked in or marked absent."))
        changed = [each for each in entrants if each.attendance != attendance]
        if not changed:
            return
        ids = [each.pk for each in changed]
        Entrant.objects.filter(pk__in=ids).update(attendance=attendance)
        who = changed if len(changed) <= _NAMES_IN_THE_LOG else SEVERAL(count=len(changed))
        change.record(_MARKED[attendance](who=who), event=event, entrants=ids)


def mark_present(event: Event, entrant_ids: Collection[int], actor: Actor) -> None:
    here = Entrant.Attendance.CHECKED_IN if event.door_check_in else Entrant.Attendance.EXPECTED
    set_attendance(event, entrant_ids, here, actor)


def close_check_in(event: Event, actor: Actor) -> int:
    """Mark everyone who has not checked in as a no-show, and say how many they are."""
    with changing(event.tournament, actor):
        if not event.door_check_in:
            raise Refusal(_("Door check-in is off for this event, so everyone is presumed present."))
        missing = list(
            confirmed(event).filter(attendance=Entrant.Attendance.EXPECTED).values_list("pk", flat=True)
        )
        set_attendance(event, missing, Entrant.Attendance.ABSENT, actor)
    return len(missing)
