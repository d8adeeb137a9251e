from contextlib import suppress

from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.message_catalogue import message_types
from tournaments.messages import Message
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
    # From `Message.as_json`. Entries made by version 0.1.0 have none.
    message = models.JSONField(null=True, blank=True)
    # The words at the time, for when the message is missing or its type is not known here.
    written = models.TextField(db_column="text")

    class Meta:
        ordering = ["-id"]
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """What changed, in the reader's language."""
        if self.message:
            # A restored archive may hold any JSON here.
            with suppress(
                ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError
            ):
                return str(Message.from_json(self.message, message_types()))
        return self.written
