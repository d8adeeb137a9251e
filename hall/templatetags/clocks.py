"""The organiser's controls for a game clock."""

from math import ceil
from typing import Any

from django import template

from hall.clocks.services import MOST_MINUTES, MOST_WARNING_SECONDS, clock_of
from tournaments.models import Event

register = template.Library()


@register.inclusion_tag("hall/clock/_controls.html")
def clock_controls(event: Event, *, named: bool = False, back: str = "") -> dict[str, Any]:
    """The page also needs css/clock.css, and hall/clock/_link.html outside its live parts."""
    clock = clock_of(event)
    time = "{}:{:02}".format(*divmod(ceil(clock.left.total_seconds()), 60))
    return {
        "clock": clock,
        "time": time,
        "named": named,
        "back": back,
        "most": MOST_MINUTES,
        "most_seconds": MOST_WARNING_SECONDS,
    }
