from django.db import models
from django.utils.translation import gettext_lazy as _

from seeding.formats.engine.formats import Format, StagePlan
from seeding.formats.engine.settings import without_unused
from tournaments.models import Organisation


class SavedFormat(models.Model):
    """A format that an organiser has kept, to start other events from."""

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="saved_formats")
    name = models.CharField(_("name"), max_length=80)
    stages = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["organisation", "name"], name="one_format_a_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def format(self) -> Format:
        return tuple(without_unused(StagePlan.from_json(stage)) for stage in self.stages)
