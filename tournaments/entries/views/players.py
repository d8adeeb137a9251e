"""The people whom an organiser has ever entered."""

from copy import copy

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.access import actor_of, signed_in, user_of
from tournaments.entries.forms import PlayerForm
from tournaments.entries.services import players as service
from tournaments.entries.services.lookalikes import lookalikes
from tournaments.forms.rendering import refusals_as_messages, refusals_on
from tournaments.models import Player
from tournaments.services.tournaments import organisation_of

PAGE_SIZE = 100
MERGE_CHOICES = 10


def own_player(request: HttpRequest, player_id: int) -> Player:
    return get_object_or_404(organisation_of(user_of(request)).players, pk=player_id)


@signed_in
def players(request: HttpRequest) -> HttpResponse:
    organisation, query = organisation_of(user_of(request)), request.GET.get("q", "")
    page = Paginator(service.find_players(organisation, query), PAGE_SIZE).get_page(request.GET.get("page"))
    alike = lookalikes(list(page), list(organisation.players.all()))
    rows = [(player, alike.get(position)) for position, player in enumerate(page)]
    return render(request, "tournaments/players/list.html", {"page": page, "rows": rows, "query": query})


@signed_in
def player(request: HttpRequest, player_id: int) -> HttpResponse:
    player = own_player(request, player_id)
    form = PlayerForm(request.POST or None, instance=copy(player))
    if form.is_valid():
        with refusals_on(form):
            service.edit_player(form.instance, actor_of(request), **form.changes)
            messages.success(request, _("Saved %(name)s.") % {"name": form.instance})
            return redirect("tournaments:players")
    if query := request.GET.get("q", ""):
        others = [each for each in service.find_players(player.organisation, query) if each != player]
    else:
        others = list(lookalikes([player], list(player.organisation.players.exclude(pk=player.pk))).values())
    context = {
        "player": player,
        "form": form,
        "entries": service.entries_of(player).order_by("-event__tournament__date", "event"),
        "query": query,
        "others": others[:MERGE_CHOICES],
    }
    return render(request, "tournaments/players/player.html", context)


@signed_in
def merge(request: HttpRequest, player_id: int, duplicate_id: int) -> HttpResponse:
    kept, duplicate = own_player(request, player_id), own_player(request, duplicate_id)
    if request.method == "POST":
        with refusals_as_messages(request):
            service.merge_players(kept, duplicate, actor_of(request))
            messages.success(request, _("The two records are now one."))
            return redirect("tournaments:player", kept.pk)
    records = [(each, service.entries_of(each)) for each in (kept, duplicate)]
    context = {"kept": kept, "duplicate": duplicate, "records": records}
    return render(request, "tournaments/players/merge.html", context)


@signed_in
@require_POST
def delete(request: HttpRequest, player_id: int) -> HttpResponse:
    player = own_player(request, player_id)
    with refusals_as_messages(request):
        service.delete_player(player)
        messages.success(request, _("Deleted %(name)s.") % {"name": player})
    return redirect("tournaments:players")
