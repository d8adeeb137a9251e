from django.db import models

from tournaments.models import Stage


class StageDraw(models.Model):
    """What pools, Swiss or a knockout were drawn from, so that a correction can be told from a choice.

    Entrants are given by number, as in `SeatDraw`.
    """

    stage = models.OneToOneField(Stage, models.CASCADE, related_name="stage_draw")
    # What the format asked for. A small field may play fewer, and an undo has to know.
    games = models.PositiveSmallIntegerField(null=True, blank=True)
    # The qualifiers who had gone home, and whether those below them moved up.
    gone = models.JSONField(default=list)
    close_ranks = models.BooleanField(default=False)
    # Each pool as the standings gave it, and then each tie, when the organiser last agreed to the draw.
    qualified = models.JSONField(default=list)
    # The fingerprints of the corrections in spite of which a bracket was kept.
    kept = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Draw of {self.stage}"
