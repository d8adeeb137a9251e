"""What an organiser says about strength, beside an entrant's own rating and tier."""

from django.db import models

from tournaments.models import Entrant, Event


class TierCriteria(models.Model):
    event = models.OneToOneField(Event, models.CASCADE, related_name="tier_criteria")
    # Each is the fields of a `Criterion`.
    criteria = models.JSONField(default=list, blank=True)
    # Empty where wildcards come after them all.
    wildcards_after = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "tier criteria"

    def __str__(self) -> str:
        return f"Tier criteria of {self.event}"


class Estimate(models.Model):
    """A rough placing of an entrant whom the results do not describe."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, related_name="estimate")
    level = models.CharField(max_length=16, blank=True)
    like = models.ForeignKey(Entrant, models.SET_NULL, null=True, blank=True, related_name="+")
    wildcard = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Estimate of {self.entrant}"
