import secrets

from django.db import models

from tournaments.models import Entrant


def new_token() -> str:
    return secrets.token_urlsafe(16)


class PrivateLink(models.Model):
    """What lets an entrant report their own games from a phone."""

    entrant = models.OneToOneField(Entrant, models.CASCADE, primary_key=True, related_name="private_link")
    # A secret. It is empty once revoked, and the row stays so that printing does not make another.
    token = models.CharField(max_length=32, blank=True, default=new_token, editable=False, db_index=True)

    def __str__(self) -> str:
        return str(self.entrant)
