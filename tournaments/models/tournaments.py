from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.players import Organisation
from tournaments.models.revised import Revised


class Tournament(Revised):
    """One day or weekend at one venue."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="tournaments")
    name = models.CharField(_("name"), max_length=150)
    date = models.DateField(_("date"))
    venue = models.CharField(_("venue"), max_length=150, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    published = models.BooleanField(_("visible to the public"), default=False)
    announcement = models.CharField(_("announcement"), max_length=500, blank=True)
    announced_at = models.DateTimeField(null=True, blank=True, editable=False)
    # Such as http://192.168.1.20:8020: what printed QR codes open. Empty until the organiser confirms it.
    hall_address = models.CharField(max_length=200, blank=True, editable=False)
    practice = models.BooleanField(default=False, editable=False)

    class Meta:
        ordering = ["-date", "-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Role(models.Model):
    """What an account may do in one tournament."""

    class Kind(models.TextChoices):
        ORGANISER = "organiser", _("Organiser")
        SCOREKEEPER = "scorekeeper", _("Scorekeeper")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="roles")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="roles")
    kind = models.CharField(_("role"), max_length=16, choices=Kind)
    may_correct = models.BooleanField(_("may correct results"), default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_role_each")]

    def __str__(self) -> str:
        return f"{self.user}: {self.get_kind_display()}"
