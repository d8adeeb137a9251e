from django.conf import settings
from django.db import models

from tournaments.models.tournaments import Role, Tournament


class Invitation(models.Model):
    """A link that lets one person in, once. The row is deleted when it is used or withdrawn.

    Without a tournament it gives only an account, from which to run tournaments of one's own.
    """

    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=150, blank=True)
    makes_owner = models.BooleanField(default=False)
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    role = models.CharField(max_length=16, choices=Role.Kind, blank=True)
    may_correct = models.BooleanField(default=False)
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="invitations"
    )
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name
