"""Making a drawn stage public."""

from django.utils.translation import gettext as _

from tournaments.models import Stage
from tournaments.services.changes import Change


def open_stage(stage: Stage, change: Change) -> None:
    """Put a stage in play. Players must be able to find it, so its tournament becomes public too."""
    stage.status = Stage.Status.PUBLISHED
    stage.save(update_fields=["status"])
    change.record("stage.published", _("Published %(stage)s") % {"stage": stage}, event=stage.event)
    tournament = change.tournament
    tournament.refresh_from_db(fields=["published"])
    if not tournament.published and not tournament.practice:
        tournament.published = True
        tournament.save(update_fields=["published"])
        change.record("tournament.published", _("Made the tournament visible to the public"))
