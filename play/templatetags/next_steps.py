"""Lets the pages where results come in lead on to what follows."""

from typing import Any

from django import template

from play.overview.progress import event_progress, next_step
from tournaments.models import Stage

register = template.Library()


@register.inclusion_tag("hall/all_in.html")
def once_all_in(stage: Stage) -> dict[str, Any]:
    """The event's next step, if this stage is in play and has every result. For organisers."""
    progress = event_progress(stage.event)
    current = progress.current
    ready = current and current.stage == stage and current.games and current.all_in
    return {"step": next_step(progress) if ready else None}
