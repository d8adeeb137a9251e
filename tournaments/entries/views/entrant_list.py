"""An event's list of entrants, and adding to it."""

from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.access import actor_of, organiser
from tournaments.entries.forms import NewEntryForm, team_forms
from tournaments.entries.services.entrants import register
from tournaments.entries.services.groups import belongs_to
from tournaments.entries.services.players import entries_of, find_players, keep_new_towns
from tournaments.entries.services.waiting_list import free_places
from tournaments.errors import Refusal
from tournaments.mail.outbox import can_send
from tournaments.models import Event
from tournaments.names import fold, search
from tournaments.sign_ups.services.matches import likely_matches
from tournaments.views.once import once

PAGE_SIZE = 200
SUGGESTIONS = 8
_GROUPS = {
    "": gettext_lazy("All"),
    "confirmed": gettext_lazy("Confirmed"),
    "waitlisted": gettext_lazy("Waiting list"),
    "alone": gettext_lazy("Need a partner"),
    "unpaid": gettext_lazy("Not paid"),
    "withdrawn": gettext_lazy("Withdrawn"),
}


@organiser
@once
def entrants(request: HttpRequest, event: Event) -> HttpResponse:
    data = request.POST or None
    people = team_forms(data, event)
    free = free_places(event)
    form = NewEntryForm(data, initial={"waitlisted": free == 0})
    if all([form.is_valid(), *(person.is_valid() for person in people)]) and (player := people[0].player):
        partner = people[1].player if event.is_doubles else None
        try:
            entrant = register(event, actor_of(request), player, partner, **form.entrant_fields())
        except Refusal as refusal:
            people[-1 if refusal.field == "partner" else 0].add_error("name", str(refusal))
        else:
            keep_new_towns([player, partner], actor_of(request))
            messages.success(request, _("Entered %(name)s.") % {"name": entrant})
            return redirect(f"{request.path}?adding")
    if data or "adding" in request.GET:
        people[0].fields["name"].widget.attrs["autofocus"] = True
    everyone = list(event.entrants.all())
    query, group = request.GET.get("q", ""), request.GET.get("show", "")
    sizes = {key: sum(map(belongs_to(key), everyone)) for key in _GROUPS}
    names = Counter(fold(entrant.name) for entrant in everyone)
    shown = search(filter(belongs_to(group), everyone), query)
    context = {
        "form": form,
        "people": people,
        "query": query,
        "group": group,
        "total": len(everyone),
        "groups": [(key, _GROUPS[key], size) for key, size in sizes.items() if size or key == group],
        "page": Paginator(shown, PAGE_SIZE).get_page(request.GET.get("page")),
        "namesakes": {entrant.pk for entrant in everyone if names[fold(entrant.name)] > 1},
        "free_places": free,
        "can_send": can_send(),
        "to_match": 0 if "HX-Request" in request.headers else len(likely_matches(event.tournament)),
        "in_play": event.stages.public().exists(),
    }
    return render(request, "tournaments/entrants/list.html", context)


@organiser
def known_players(request: HttpRequest, event: Event) -> JsonResponse:
    players = find_players(event.tournament.organisation, request.GET.get("q", ""))[:SUGGESTIONS]
    entries = entries_of(*players).filter(event=event)
    numbers = {player.pk: entrant.number for entrant in entries for player in entrant.players}
    suggestions = []
    for player in players:
        entered = _("entered as #%(number)d") % {"number": numbers[player.pk]} if player.pk in numbers else ""
        about = " · ".join(filter(None, [player.town, player.club, entered]))
        suggestions.append({"id": player.pk, "name": player.name, "town": player.town, "about": about})
    return JsonResponse({"players": suggestions})
