from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.models.events import Event
from tournaments.models.tournaments import Tournament


class AuditEntry(models.Model):
    """Who changed what, and when. Rows are only ever added."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="audit_entries")
    event = models.ForeignKey(Event, models.SET_NULL, null=True, blank=True, related_name="audit_entries")
    at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    actor = models.CharField(max_length=200)
    action = models.CharField(max_length=40)
    text = models.TextField()

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return self.text
