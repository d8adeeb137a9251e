from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.models.invitations import Invitation
from tournaments.models.players import Player
from tournaments.models.sign_ups import SignUp
from tournaments.models.tournaments import Tournament


class Mail(models.Model):
    """One email to one address. It is stored with the change that it tells of, and sent afterwards."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Not delivered")

    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, blank=True, related_name="mail")
    # Whose it is. It goes when they do.
    sign_up = models.ForeignKey(SignUp, models.CASCADE, null=True, blank=True, related_name="mail")
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="mail")
    invitation = models.ForeignKey(Invitation, models.CASCADE, null=True, blank=True, related_name="mail")

    to = models.EmailField()
    reply_to = models.EmailField(blank=True)
    subject = models.CharField(max_length=250)
    #: Emptied once it is sent, since it holds private links.
    body = models.TextField(blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING, db_index=True)
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.CharField(max_length=300, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.subject
