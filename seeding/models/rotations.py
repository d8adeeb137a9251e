from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models import Stage


class SeatDraw(models.Model):
    """How a rotation's seats were drawn: enough to explain the draw and to repeat it."""

    class Method(models.TextChoices):
        BALANCED = "balanced", _("Balanced")
        WCC = "wcc", _("WCC pattern")
        RANDOM = "random", _("Random")

    class Pattern(models.TextChoices):
        SINGLES_2026 = "singles-2026", _("Singles 2026: five tiers, every second seat")
        SINGLES_2025 = "singles-2025", _("Singles 2025: four tiers, every third seat")
        DOUBLES = "doubles", _("Doubles: four tiers, every second seat")

    class Start(models.TextChoices):
        BEST = "best", _("Wherever its promises hold best")
        LOWEST = "lowest", _("At the lowest table of each cycle")

    stage = models.OneToOneField(Stage, models.CASCADE, related_name="seat_draw")
    method = models.CharField(max_length=16, choices=Method)
    pattern = models.CharField(max_length=16, choices=Pattern)
    start = models.CharField(max_length=8, choices=Start)
    # The stage has fewer while no-shows leave too few tables.
    games = models.PositiveSmallIntegerField()
    clubs_apart = models.BooleanField(default=False)
    # Groups of entrants' ids.
    apart = models.JSONField(default=list)
    # What the engine was given, by entrant's id and in its order, since ratings move on afterwards.
    field = models.JSONField(default=list)
    swaps = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.get_method_display()
