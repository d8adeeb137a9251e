from django.db import models

from tournaments.models import Stage


class PrintedCard(models.Model):
    """What a scorecard said when it was last printed, to tell which ones need printing again."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="printed_cards")
    # An entrant's id, or a match's place in its bracket.
    key = models.CharField(max_length=40)
    fingerprint = models.CharField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stage", "key"], name="one_printing_a_card")]

    def __str__(self) -> str:
        return f"Card {self.key} of {self.stage}"
