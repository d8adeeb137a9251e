"""Editing and deleting tournaments and events."""

from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.access import actor_of, organiser
from tournaments.forms.rendering import refusals_on
from tournaments.forms.tournaments import EventForm, TournamentForm
from tournaments.models import Event, Tournament
from tournaments.names import fold
from tournaments.services import events, tournaments


@organiser
def tournament_settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    # A form writes what was typed onto its instance, and the page's header must not show that.
    form = TournamentForm(request.POST or None, instance=copy(tournament))
    if form.is_valid():
        with refusals_on(form):
            tournaments.edit_tournament(copy(tournament), actor_of(request), **form.changes)
            messages.success(request, _("Saved."))
            return redirect("hall:tournament", tournament.pk)
    return render(request, "tournaments/tournament_settings.html", {"form": form})


@organiser
def event_settings(request: HttpRequest, event: Event) -> HttpResponse:
    form = EventForm(request.POST or None, instance=copy(event), tournament=event.tournament)
    if form.is_valid():
        with refusals_on(form):
            events.edit_event(copy(event), actor_of(request), **form.event_fields())
            messages.success(request, _("Saved."))
            return redirect("hall:event", event.pk)
    return render(request, "tournaments/event_settings.html", {"form": form})


def _name_was_typed(request: HttpRequest, name: str) -> bool:
    typed = fold(request.POST.get("confirm", "")) == fold(name)
    if not typed:
        messages.error(request, _("Nothing was deleted. To confirm, type “%(name)s”.") % {"name": name})
    return typed


@organiser
@require_POST
def delete_tournament(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if not _name_was_typed(request, tournament.name):
        return redirect("tournaments:tournament_settings", tournament.pk)
    tournaments.delete_tournament(tournament, actor_of(request))
    messages.success(request, _("Deleted %(name)s.") % {"name": tournament})
    return redirect("hall:home")


@organiser
@require_POST
def delete_event(request: HttpRequest, event: Event) -> HttpResponse:
    if not _name_was_typed(request, event.name):
        return redirect("tournaments:event_settings", event.pk)
    events.delete_event(event, actor_of(request))
    messages.success(request, _("Deleted %(name)s.") % {"name": event})
    return redirect("hall:tournament", event.tournament_id)
