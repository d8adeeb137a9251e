from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models import Tournament


class Token(models.Model):
    """Lets a program act for an account. The row is deleted when the token is revoked."""

    class Role(models.TextChoices):
        ORGANISER = "organiser", _("Organiser")
        CORRECTOR = "corrector", _("Scorekeeper who may correct results")
        SCOREKEEPER = "scorekeeper", _("Scorekeeper")

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_tokens")
    name = models.CharField(_("name"), max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    # Enough to tell which of several tokens a program holds.
    ending = models.CharField(max_length=4)
    # Both are limits. The account's own rights apply as well, as they are at each request.
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="api_tokens"
    )
    role = models.CharField(_("role"), max_length=16, choices=Role, default=Role.ORGANISER)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name
