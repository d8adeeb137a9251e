from django.db import models

from play.models.draws import Draw
from play.models.facts import Fact


class KeptBracket(Fact):
    """The organiser keeps a bracket as it is, although a corrected result would change it."""

    draw = models.ForeignKey(Draw, models.CASCADE, related_name="kept_brackets")
    # Of the correction, so that another one is asked about again.
    fingerprint = models.CharField(max_length=64)


class Finish(Fact):
    """The organiser declares the results final. They are so whenever no other game is open."""

    draw = models.ForeignKey(Draw, models.CASCADE, related_name="finishes")
    # The ids of the games that they did without.
    waived = models.JSONField(default=list, blank=True)
