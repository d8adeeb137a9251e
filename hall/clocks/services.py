"""Running an event's game clock. Pressing a button twice, or at two desks, does no more than once."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _

from hall.models import Clock
from tournaments.errors import Refusal
from tournaments.messages import Message, MessageType
from tournaments.models import Event
from tournaments.services.transactions import Actor, changing

STARTED = MessageType("clock.started", "Started the clock")
PAUSED = MessageType("clock.paused", "Paused the clock")
EXTENDED = MessageType("clock.extended", "Added a minute to the clock")
RESET = MessageType("clock.reset", "Reset the clock")
LENGTH_SET = MessageType("clock.length_set", "Set the length of a game to %(minutes)d min")

MOST_MINUTES = 99


def clock_of(event: Event) -> Clock:
    """One that has never been used is not stored."""
    return getattr(event, "clock", None) or Clock(event=event)


@contextmanager
def _setting(event: Event, actor: Actor, message: Message) -> Iterator[Clock]:
    with changing(event.tournament, actor) as change:
        clock = Clock.objects.filter(event=event).first() or Clock(event=event)
        before = clock.minutes, clock.ends_at, clock.paused_with
        yield clock
        if (clock.minutes, clock.ends_at, clock.paused_with) != before:
            clock.save()
            # No entrant's own page shows the clock, so none is drawn again.
            change.record(message, event=event, entrants=())


def start_clock(event: Event, actor: Actor) -> None:
    """Go on after a pause, or else start a whole game."""
    with _setting(event, actor, STARTED()) as clock:
        if clock.state != Clock.State.RUNNING:
            left = clock.paused_with or dt.timedelta(minutes=clock.game_minutes)
            clock.ends_at, clock.paused_with = timezone.now() + left, None


def pause_clock(event: Event, actor: Actor) -> None:
    with _setting(event, actor, PAUSED()) as clock:
        if clock.ends_at and (left := clock.left):
            clock.ends_at, clock.paused_with = None, left


def add_minute(event: Event, actor: Actor) -> None:
    """A clock that has run out starts again, with a minute from now. Each press adds another."""
    with _setting(event, actor, EXTENDED()) as clock:
        left = clock.left + dt.timedelta(minutes=1)
        if left > dt.timedelta(minutes=MOST_MINUTES):
            raise Refusal(_("The clock holds at most %(most)d minutes.") % {"most": MOST_MINUTES})
        if clock.ends_at:
            clock.ends_at = timezone.now() + left
        else:
            clock.paused_with = left


def reset_clock(event: Event, actor: Actor) -> None:
    with _setting(event, actor, RESET()) as clock:
        clock.ends_at = clock.paused_with = None


def set_game_length(event: Event, actor: Actor, minutes: int | None) -> None:
    """From the next game on: one that is under way keeps its time."""
    if minutes is None or not 1 <= minutes <= MOST_MINUTES:
        raise Refusal(
            _("A game lasts a whole number of minutes, from 1 to %(most)d.") % {"most": MOST_MINUTES}
        )
    with _setting(event, actor, LENGTH_SET(minutes=minutes)) as clock:
        clock.minutes = minutes
