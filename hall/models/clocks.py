import datetime as dt

from django.db import models
from django.utils import timezone

from tournaments.models import Event
from tournaments.stage_traits import DOUBLES_MINUTES

#: How long the hall is told that the next game is due, if nobody starts the clock.
DUE_FOR = dt.timedelta(minutes=2)


class Clock(models.Model):
    """An event's game clock. It stores when it will run out, so nothing on the server has to tick."""

    class State(models.TextChoices):
        READY = "ready"
        RUNNING = "running"
        PAUSED = "paused"
        OVER = "over"
        # Counting down to the next game, and just after.
        BREAK = "break"
        DUE = "due"

    event = models.OneToOneField(Event, models.CASCADE, related_name="clock")
    # Empty for the usual length of the event's games.
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    # How long before the end the warning bell rings. 0 for none.
    warning_seconds = models.PositiveSmallIntegerField(default=60)
    # At most one of these is set. With neither, the clock is ready for a game.
    ends_at = models.DateTimeField(null=True, blank=True)
    paused_with = models.DurationField(null=True, blank=True)
    next_game_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Clock of {self.event}"

    @property
    def game_minutes(self) -> int:
        if self.minutes:
            return self.minutes
        stage = self.event.stages.public().last()
        return DOUBLES_MINUTES if stage and stage.changes_partners else self.event.game_minutes

    @property
    def is_timing(self) -> bool:
        """A game has been started, and the clock not set to anything else since."""
        return bool(self.ends_at or self.paused_with)

    @property
    def break_until(self) -> dt.datetime | None:
        """A countdown lapses by itself, since some clubs never time their games."""
        is_current = self.next_game_at and timezone.now() < self.next_game_at + DUE_FOR
        return self.next_game_at if is_current else None

    @property
    def left(self) -> dt.timedelta:
        if until := self.ends_at or self.break_until:
            return max(until - timezone.now(), dt.timedelta())
        return self.paused_with or dt.timedelta(minutes=self.game_minutes)

    @property
    def state(self) -> State:
        if self.ends_at:
            return self.State.RUNNING if self.left else self.State.OVER
        if self.break_until:
            return self.State.BREAK if self.left else self.State.DUE
        return self.State.PAUSED if self.paused_with else self.State.READY
