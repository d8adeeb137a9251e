"""Pages for anyone with a board. Each arrives whole and asks nothing more of the server."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from scoring.casual.shot_guide import shot_guide
from scoring.casual.ways_to_play import ways_to_play
from tournaments.access import anyone
from tournaments.models import Event

DISC_COLOURS = {
    "red": _("Red"),
    "black": _("Black"),
    "white": _("White"),
    "blue": _("Blue"),
    "green": _("Green"),
    "yellow": _("Yellow"),
    "orange": _("Orange"),
    "purple": _("Purple"),
}


@anyone
@require_safe
def scoreboard(request: HttpRequest) -> HttpResponse:
    return render(request, "scoring/casual/scoreboard.html", _rule_sets(request) | {"colours": DISC_COLOURS})


@anyone
@require_safe
def counter(request: HttpRequest) -> HttpResponse:
    return render(request, "scoring/casual/counter.html", _rule_sets(request))


@anyone
@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "scoring/casual/rules.html", _rule_sets(request))


def _rule_sets(request: HttpRequest) -> dict[str, object]:
    asked = request.GET.get("rules", "")
    return {
        "ways": ways_to_play(),
        "guides": {rule_set: shot_guide(rule_set) for rule_set in Event.RuleSet.values},
        "chosen": asked if asked in Event.RuleSet.values else Event.RuleSet.TOURNAMENT,
    }
