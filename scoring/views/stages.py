"""What the pages under the Scores tab share."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest

from tournaments.access import rights_of
from tournaments.forms.values import whole_number
from tournaments.models import Event, Stage


def scores_context(request: HttpRequest, event: Event, stages: Iterable[Stage]) -> dict[str, Any]:
    """For scoring/scores_tab.html. The stage on show is the one asked for, or else the latest."""
    offered, asked = list(stages), whole_number(request.GET, "stage")
    shown = next((each for each in offered if each.position == asked), offered[-1] if offered else None)
    return {"stages": offered, "stage": shown, "rights": rights_of(request.user, event.tournament)}
