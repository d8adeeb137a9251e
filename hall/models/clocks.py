import datetime as dt

from django.db import models
from django.utils import timezone

from tournaments.models import Event


class Clock(models.Model):
    """An event's game clock. It stores when it will run out, so nothing on the server has to tick."""

    class State(models.TextChoices):
        READY = "ready"
        RUNNING = "running"
        PAUSED = "paused"
        OVER = "over"

    event = models.OneToOneField(Event, models.CASCADE, related_name="clock")
    # Empty for the usual length of the event's games.
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    # At most one of these is set. With neither, the clock is ready for a game.
    ends_at = models.DateTimeField(null=True, blank=True)
    paused_with = models.DurationField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Clock of {self.event}"

    @property
    def game_minutes(self) -> int:
        return self.minutes or self.event.game_minutes

    @property
    def left(self) -> dt.timedelta:
        if self.ends_at:
            return max(self.ends_at - timezone.now(), dt.timedelta())
        return self.paused_with or dt.timedelta(minutes=self.game_minutes)

    @property
    def state(self) -> State:
        if self.ends_at:
            return self.State.RUNNING if self.left else self.State.OVER
        return self.State.PAUSED if self.paused_with else self.State.READY
