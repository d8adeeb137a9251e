from django.db import models

from tournaments.models import Event


class TierCriteria(models.Model):
    event = models.OneToOneField(Event, models.CASCADE, related_name="tier_criteria")
    # Each is the fields of a `TierCriterion`.
    criteria = models.JSONField(default=list, blank=True)
    # Empty where wildcards come after them all.
    wildcards_after = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "tier criteria"

    def __str__(self) -> str:
        return f"Tier criteria of {self.event}"
