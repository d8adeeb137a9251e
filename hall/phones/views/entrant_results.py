"""One entrant's games, for when they come to the desk with a score that they think is wrong."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from hall.phones.entrant_games import entries_with_cards
from hall.public.events import shared_event
from tournaments.access import organiser
from tournaments.models import Entrant


@organiser
def page(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    (entry,) = entries_with_cards([entrant], [shared_event(entrant.event)])
    return render(request, "hall/entrant_results.html", {"entrant": entrant, "cards": entry.cards})
