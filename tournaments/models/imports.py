import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from tournaments.models.tournaments import Tournament


class Upload(models.Model):
    """A file kept between its preview and its import."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=200)
    content = models.BinaryField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class EntryImport(models.Model):
    """What the import of an entry list did, kept so that it can be undone."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entry_imports")
    file_name = models.CharField(max_length=200)
    at = models.DateTimeField(default=timezone.now)
    # The ids of what it created.
    entrants = models.JSONField(default=list)
    players = models.JSONField(default=list)
    # Each edit is [id, field, value before, value after].
    entrant_edits = models.JSONField(default=list)
    player_edits = models.JSONField(default=list)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.file_name
