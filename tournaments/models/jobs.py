import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from tournaments.models.events import Event
from tournaments.models.tournaments import Tournament


class Job(models.Model):
    """Work that takes too long for a request. It is a row so that a restart can take it up again."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=40)
    arguments = models.JSONField(default=dict)
    title = models.CharField(max_length=300)
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="jobs")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    actor = models.CharField(max_length=200)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    percent = models.PositiveSmallIntegerField(default=0)
    #: The last sign of life. A job that has been silent for long has lost its process.
    seen_at = models.DateTimeField(default=timezone.now)
    back_address = models.CharField(max_length=500, blank=True)
    result_address = models.CharField(max_length=500, blank=True)
    error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("tournaments:job", args=[self.tournament_id, self.pk])

    @property
    def event(self) -> Event | None:
        """The event that it works on, if its arguments name one or one of its stages."""
        if "stage_id" in self.arguments:
            return self.tournament.events.filter(stages=self.arguments["stage_id"]).first()
        return self.tournament.events.filter(pk=self.arguments.get("event_id")).first()
