"""Recording a shootout from whichever page asked for one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.services.shootouts import record_shootout, remove_shootout
from tournaments.access import actor_of, organiser
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_number, whole_numbers
from tournaments.models import Stage


@organiser
@require_POST
def shootout(request: HttpRequest, stage: Stage) -> HttpResponse:
    """Two entrants have a `winner`; more have a `place-<id>` each."""
    data, actor = request.POST, actor_of(request)
    with refusals_as_messages(request):
        if "remove" in data:
            for recorded in stage.shootouts.filter(pk__in=whole_numbers(data, "remove")):
                remove_shootout(recorded, actor)
        else:
            winner = whole_number(data, "winner")
            places = {
                entrant: whole_number(data, f"place-{entrant.pk}") or (1 if entrant.pk == winner else 2)
                for entrant in stage.event.entrants.filter(pk__in=whole_numbers(data, "entrant"))
            }
            record_shootout(stage, actor, places=places, coin_toss="coin_toss" in data)
            order = ", ".join(map(str, sorted(places, key=lambda entrant: places[entrant])))
            messages.success(request, _("Recorded, in this order: %(names)s.") % {"names": order})
    back = data.get("next", "")
    if back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None):
        return redirect(back)
    return redirect("play:current_draw", stage.event_id)
