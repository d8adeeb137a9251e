from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from tournaments.models import Entrant, Stage


class Shootout(models.Model):
    """A shootout or coin toss among entrants who finished a stage level."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="shootouts")
    coin_toss = models.BooleanField(default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return gettext("Coin toss") if self.coin_toss else gettext("Shootout")


class ShootoutPlace(models.Model):
    shootout = models.ForeignKey(Shootout, models.CASCADE, related_name="places")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    place = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["shootout_id", "place", "id"]
        constraints = [models.UniqueConstraint(fields=["shootout", "entrant"], name="one_place_a_shootout")]

    def __str__(self) -> str:
        return f"{self.place}. {self.entrant}"
