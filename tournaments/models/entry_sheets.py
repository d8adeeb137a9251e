"""What entry lists said when they were last imported, so that the next import can tell what changed."""

import uuid

from django.db import models

from tournaments.models.entrants import Entrant
from tournaments.models.events import Event
from tournaments.models.imports import EntryImport
from tournaments.models.players import Player
from tournaments.models.tournaments import Tournament


class EntrySheet(models.Model):
    """One version of a list. The newest counts, so undoing an import brings the one before back."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entry_sheets")
    # Shared by the versions of one list.
    lineage = models.UUIDField(default=uuid.uuid4)
    columns = models.JSONField(default=list)
    # Null once there is nothing to undo.
    done_by = models.ForeignKey(EntryImport, models.SET_NULL, null=True, blank=True, related_name="sheets")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return ", ".join(self.columns)


class ListedPerson(models.Model):
    """A name and details as a list gave them, and the player that they are."""

    sheet = models.ForeignKey(EntrySheet, models.CASCADE, related_name="people")
    player = models.ForeignKey(Player, models.CASCADE, related_name="listings")
    # 0 once the list no longer has them.
    row = models.PositiveIntegerField()
    said = models.JSONField(default=dict)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.said.get("name"))


class ListedEntry(models.Model):
    """An entry as a list gave it, and the entrant that it is."""

    sheet = models.ForeignKey(EntrySheet, models.CASCADE, related_name="entries")
    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    # Null if it was deleted at the desk.
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, blank=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    partner = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    # 0 once the list no longer has it.
    row = models.PositiveIntegerField()
    said = models.JSONField(default=dict)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "listed entries"

    def __str__(self) -> str:
        return f"Row {self.row}"

    @property
    def player_ids(self) -> list[int]:
        return [self.player_id, self.partner_id] if self.partner_id else [self.player_id]
