from django.db import models

from tournaments.models import Pool


class Timetable(models.Model):
    """A pool's games as its scheduler planned them, before anyone left or any table was changed.

    The real games are worked out from this, which is how a change of plan is undone or outlives a new draw.
    """

    pool = models.OneToOneField(Pool, models.CASCADE, related_name="timetable")
    # Each is the fields of a `Pairing`, in order.
    pairings = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Timetable of {self.pool}"
