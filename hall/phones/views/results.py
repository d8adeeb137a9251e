"""The public results: brackets, cross-tables, placings, and a player's record."""

from django.core.cache import cache
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import get_conditional_response
from django.utils.translation import get_language

from hall.live.revisions import epoch_of
from hall.live.sharing import shared
from hall.public.brackets import drawings_of
from hall.public.cross_tables import cross_table_of
from hall.public.events import shared_event
from hall.public.players import GameRecord, appearances, games_played, head_to_head, public_entries
from hall.public.results import public_results
from tournaments.access import anyone, published
from tournaments.digests import fingerprint_of
from tournaments.models import Event, Player, Tournament
from tournaments.views.choices import chosen, chosen_stage

EVENTS_A_PAGE = 20


@published
@shared
def bracket(request: HttpRequest, event: Event) -> HttpResponse:
    stage = shared_event(event, epoch_of(request)).knockout
    context = {"stage": stage, "drawings": drawings_of(stage) if stage else []}
    return render(request, "hall/results/bracket.html", context)


@published
@shared
def cross_table(request: HttpRequest, event: Event) -> HttpResponse:
    common = shared_event(event, epoch_of(request))
    stages = [stage for stage in common.ranked_stages if stage.is_round_robin]
    stage = chosen_stage(request, stages)
    tables = {table.pool.position: table for table in common.standings(stage).pools} if stage else {}
    position = chosen(request, "pool", list(tables)) or min(tables, default=0)
    context = {
        "stages": stages,
        "stage": stage,
        "pools": [table.pool for table in tables.values()],
        "grid": cross_table_of(tables[position]) if tables else None,
    }
    return render(request, "hall/results/cross_table.html", context)


@published
@shared
def results(request: HttpRequest, event: Event) -> HttpResponse:
    common = shared_event(event, epoch_of(request))
    clubs = common.clubs(common.club_stage) if common.club_stage else []
    return render(request, "hall/results/results.html", {"results": public_results(common), "clubs": clubs})


@anyone
def player(request: HttpRequest, player_id: int) -> HttpResponseBase:
    """The front keeps only what rests on one tournament, and this rests on several. So it is kept here."""
    person = get_object_or_404(Player, pk=player_id, hidden=False)
    revisions = Tournament.objects.filter(organisation=person.organisation_id).values_list("pk", "revision")
    version = fingerprint_of((epoch_of(request), get_language(), request.get_full_path(), sorted(revisions)))
    etag = f'W/"{version}"'
    response = get_conditional_response(request, etag) or HttpResponse(
        cache.get_or_set(f"player-{version}", lambda: _player_page(request, person))
    )
    response["ETag"], response["Cache-Control"] = etag, "no-cache"
    return response


def _player_page(request: HttpRequest, person: Player) -> str:
    entries = list(public_entries(person))
    if not entries:
        raise Http404
    lines, latest = games_played(entries), entries[0].event.tournament
    page = Paginator(entries, EVENTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "player": person,
        # The page keeps up with their latest tournament, and leads back to it.
        "tournament": latest,
        "watched": [each for each in entries if each.event.tournament == latest],
        "page": page,
        "appearances": appearances(person, list(page), lines, epoch_of(request)),
        "record": GameRecord(lines),
        "singles": head_to_head(lines, doubles=False),
        "doubles": head_to_head(lines, doubles=True),
    }
    with timezone.override(latest.zone):
        return render_to_string("hall/results/player.html", context, request)
