from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models import Event, Organisation


def default_scale() -> list[int]:
    return [20, 16, 13, 11, 9, 7, 5, 4, 3, 2]


class Season(models.Model):
    """An organisation's events between two dates, added up into one table."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=100)
    starts = models.DateField(_("first day"))
    ends = models.DateField(_("last day"))
    # Empty when every event counts.
    best = models.PositiveSmallIntegerField(_("events that count for each player"), null=True, blank=True)
    scale = models.JSONField(_("points by place"), default=default_scale)
    others_points = models.PositiveSmallIntegerField(_("points for any lower place"), default=1)
    published = models.BooleanField(_("visible to the public"), default=False)
    # Listing the exceptions lets each new club night join the season by itself.
    left_out = models.ManyToManyField(Event, blank=True, related_name="+")

    class Meta:
        db_table = "hall_season"
        ordering = ["-starts", "-id"]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(ends__gte=models.F("starts")),
                name="season_dates_in_order",
                violation_error_message=_("The last day cannot come before the first."),
            ),
            models.CheckConstraint(
                condition=~models.Q(best=0),
                name="season_counts_something",
                violation_error_message=_("At least one event must count for each player."),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def events_in_dates(self) -> models.QuerySet[Event]:
        events = Event.objects.filter(
            tournament__organisation=self.organisation_id,
            tournament__practice=False,
            tournament__date__range=(self.starts, self.ends),
        )
        return events.select_related("tournament").order_by("tournament__date", "id")

    def points_for(self, place: int) -> int:
        return int(self.scale[place - 1]) if place <= len(self.scale) else self.others_points
