"""What the pages under the Scores tab share."""

from collections.abc import Iterable
from typing import Any

from django.http import HttpRequest

from tournaments.access import rights_of
from tournaments.models import Event, Stage
from tournaments.views.choices import chosen_stage


def scores_context(request: HttpRequest, event: Event, stages: Iterable[Stage]) -> dict[str, Any]:
    """For scoring/scores_tab.html. The stage on show is the one asked for, or else the latest."""
    offered = list(stages)
    shown = chosen_stage(request, offered)
    return {"stages": offered, "stage": shown, "rights": rights_of(request.user, event.tournament)}
