from django.db import models
from django.utils import timezone


class Fact(models.Model):
    """One decision. It is never edited, and its undo only marks it as revoked."""

    at = models.DateTimeField(default=timezone.now)
    revoked = models.BooleanField(default=False)

    class Meta:
        abstract = True
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{type(self).__name__} {self.pk}"

    def revoke(self) -> None:
        self.revoked = True
        self.save(update_fields=["revoked"])
