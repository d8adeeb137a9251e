import base64

from django.core.exceptions import ValidationError
from django.core.validators import validate_slug
from django.db import models
from django.urls import reverse

from tournaments.models import Tournament


def validate_png(text: str) -> None:
    """An archive can hold anything."""
    try:
        if base64.b64decode(text, validate=True).startswith(b"\x89PNG"):
            return
    except ValueError:
        pass
    raise ValidationError("Not a PNG in base 64.")


class Logo(models.Model):
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="logo")
    # In the database, and as text, so that snapshots and archives carry it like anything else.
    picture = models.TextField(validators=[validate_png])
    # Differs from one picture to the next, so that browsers can keep each for good.
    version = models.CharField(max_length=16, validators=[validate_slug])

    def __str__(self) -> str:
        return f"Logo of {self.tournament}"

    @property
    def address(self) -> str:
        return reverse("hall:logo", args=[self.tournament_id], query={"v": self.version})

    @property
    def png(self) -> bytes:
        return base64.b64decode(self.picture)
