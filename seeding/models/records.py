from django.db import models

from tournaments.models import Event


class EventRecord(models.Model):
    """What a finished event adds to past results. `play` renews it after a correction."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="record")
    # Each is an entrant's id and a final place, or their rank in a pool with its name, games, points and 20s.
    results = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Record of {self.event}"
