"""What those who keep score may say about who is here. Only an organiser moves anyone."""

from django.utils.translation import gettext as _

from play.rotation.services.attendance import mark_present, set_attendance
from play.rotation.services.repair_plans import last_game_scored
from scoring.models import Device
from tournaments.errors import Refusal
from tournaments.models import Entrant, Event, Seat, Stage
from tournaments.services.transactions import Actor, changing


def is_gathering(event: Event) -> bool:
    """Until game 2 has a score, since some empty chairs are noticed only during game 1."""
    first = event.stages.first()
    return first is None or (first.status != Stage.Status.FINISHED and last_game_scored(first) < 2)


def chairs_to_watch(event: Event, device: Device | None) -> list[Seat]:
    """A published rotation's first seats: all of them, or those at a tablet's tables."""
    seats = Seat.objects.filter(
        pool__stage__event=event,
        pool__stage__kind=Stage.Kind.ROTATION,
        pool__stage__status=Stage.Status.PUBLISHED,
        left=False,
    )
    if device:
        seats = seats.filter(table__range=(device.first_table, device.last_table))
    seats = seats.with_names().order_by("table", "-moves")
    return list(seats) if is_gathering(event) else []


def report_chair(event: Event, entrant_id: int, actor: Actor, device: Device | None, *, empty: bool) -> None:
    with changing(event.tournament, actor):
        if entrant_id not in [seat.entrant_id for seat in chairs_to_watch(event, device)]:
            raise Refusal(_("The seats have changed, or play has gone on. Tell the organiser instead."))
        if empty:
            set_attendance(event, [entrant_id], Entrant.Attendance.ABSENT, actor)
        else:
            mark_present(event, [entrant_id], actor)
