"""Announcing a stage, and refusing changes to one that is closed."""

from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Stage
from tournaments.services.transactions import Change

STAGE_PUBLISHED = MessageType("stage.published", "Published %(stage)s")
TOURNAMENT_PUBLISHED = MessageType("tournament.published", "Made the tournament visible to the public")


def announce_published(stage: Stage, change: Change) -> None:
    """Players must be able to find a stage that is put in play, so its tournament becomes public too."""
    change.record(STAGE_PUBLISHED(stage=stage), event=stage.event)
    tournament = change.tournament
    tournament.refresh_from_db(fields=["published"])
    if not tournament.published and not tournament.practice:
        tournament.published = True
        tournament.save(update_fields=["published"])
        change.record(TOURNAMENT_PUBLISHED())


def require_unlocked(stage: Stage) -> None:
    if stage.locked or stage.locked_through:
        raise Refusal(_("%(stage)s is locked. Unlock it first.") % {"stage": stage})


def require_open(stage: Stage) -> None:
    """Refuse to change a stage that is finished or locked."""
    if stage.status == Stage.Status.FINISHED:
        message = _("%(stage)s is finished. Undo the draw after it, or reopen the event.")
        raise Refusal(message % {"stage": stage})
    require_unlocked(stage)
