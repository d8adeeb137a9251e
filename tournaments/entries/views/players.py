"""The people whom an organiser has ever entered."""

from copy import copy

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.access import actor_of, signed_in, user_of
from tournaments.entries.forms import PlayerForm
from tournaments.entries.services import players as service
from tournaments.entries.services.lookalikes import lookalikes
from tournaments.forms.rendering import refusals_as_messages, refusals_on
from tournaments.forms.values import whole_number
from tournaments.models import Organisation, Player
from tournaments.services.club_records import clubs_of, clubs_open_to
from tournaments.services.tournaments import organisation_of

PAGE_SIZE = 100
MERGE_CHOICES = 10


def own_player(request: HttpRequest, player_id: int) -> Player:
    return get_object_or_404(Player, organisation__in=clubs_open_to(user_of(request)), pk=player_id)


def _clubs(request: HttpRequest) -> list[Organisation]:
    """Their own comes first, unless it has no players and another has, as in the demo."""
    own = organisation_of(user_of(request))
    clubs = clubs_of(user_of(request)).exclude(owner=None, tournaments__practice=True)
    return sorted(clubs, key=lambda club: (not club.players.exists(), club != own, club.pk))


def _list_with(player: Player) -> HttpResponse:
    return redirect(reverse("tournaments:players", query={"club": player.organisation_id}))


@signed_in
def players(request: HttpRequest) -> HttpResponse:
    clubs, query = _clubs(request), request.GET.get("q", "")
    chosen = clubs_open_to(user_of(request)).filter(pk=whole_number(request.GET, "club") or 0).first()
    organisation = chosen or clubs[0]
    page = Paginator(service.find_players(organisation, query), PAGE_SIZE).get_page(request.GET.get("page"))
    alike = lookalikes(list(page), list(organisation.players.all()))
    rows = [(player, alike.get(position)) for position, player in enumerate(page)]
    context = {"page": page, "rows": rows, "query": query, "club": organisation, "clubs": clubs}
    return render(request, "tournaments/players/list.html", context)


@signed_in
def player(request: HttpRequest, player_id: int) -> HttpResponse:
    player = own_player(request, player_id)
    form = PlayerForm(request.POST or None, instance=copy(player))
    if form.is_valid():
        with refusals_on(form):
            service.edit_player(form.instance, actor_of(request), **form.changes)
            messages.success(request, _("Saved %(name)s.") % {"name": form.instance})
            return _list_with(player)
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
    return _list_with(player)
