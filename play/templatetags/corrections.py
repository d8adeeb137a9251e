"""Lets pages of any app point to a correction that waits for a decision."""

from typing import Any

from django import template

from play.corrections.effects import corrections_waiting
from tournaments.models import Event

register = template.Library()


@register.inclusion_tag("play/advance/corrections_notice.html")
def corrections_notice(event: Event) -> dict[str, Any]:
    return {"stages": corrections_waiting(event)}
