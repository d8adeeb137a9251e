"""Seasons: each player's best events, added up."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.core.cache import cache
from django.db import transaction
from django.utils.translation import gettext as _

from hall.models import Season
from seeding.services.placings import placings
from tournaments.errors import Refusal
from tournaments.models import Entrant, Event, Installation, Player, Stage
from tournaments.services.validation import assign, validate


@dataclass(frozen=True)
class Score:
    """What one event gave one player."""

    place: int
    points: int
    counts: bool


@dataclass(frozen=True)
class SeasonRow:
    rank: int
    player: Player
    total: int
    played: int
    # One for each of the table's events, and None where they did not play.
    scores: list[Score | None]


@dataclass(frozen=True)
class SeasonTable:
    events: list[Event]
    rows: list[SeasonRow]


@transaction.atomic
def save_season(season: Season, *, left_out: Iterable[Event] | None = None, **fields: Any) -> Season:
    """Create or edit a season. It belongs to no tournament, so no audit log hears of it."""
    assign(season, fields)
    validate(season)
    if any(higher < lower for higher, lower in pairwise([*season.scale, season.others_points])):
        raise Refusal(_("A lower place cannot earn more points than a higher one."), field="scale")
    season.save()
    if left_out is not None:
        season.left_out.set(left_out)
    return season


def season_table(season: Season, *, public: bool) -> SeasonTable:
    """Only finished events count, and the public's table only those that the public can see."""
    candidates = season.events_in_dates().exclude(pk__in=season.left_out.all())
    if public:
        candidates = candidates.filter(tournament__published=True, standings_held=False)
    results = {event: places for event in candidates if (places := _places(event))}
    by_player: dict[int, dict[Event, int]] = defaultdict(dict)
    for event, places in results.items():
        for player_id, place in places.items():
            by_player[player_id][event] = place

    scores = {player: _scores(season, places) for player, places in by_player.items()}
    totals = {player: sum(s.points for s in own.values() if s.counts) for player, own in scores.items()}
    rows: list[SeasonRow] = []
    for player in sorted(Player.objects.filter(pk__in=totals), key=lambda player: -totals[player.pk]):
        total, own = totals[player.pk], scores[player.pk]
        rank = rows[-1].rank if rows and rows[-1].total == total else len(rows) + 1
        rows.append(SeasonRow(rank, player, total, len(own), [own.get(event) for event in results]))
    return SeasonTable(list(results), rows)


def _scores(season: Season, places: dict[Event, int]) -> dict[Event, Score]:
    counted = sorted(places, key=places.__getitem__)[: season.best]
    return {
        event: Score(place, season.points_for(place), event in counted) for event, place in places.items()
    }


def _places(event: Event) -> dict[int, int]:
    """By player, and empty until the event is finished. Worked out once for each revision of the event."""
    key = f"season-places:{Installation.get().epoch}:{event.pk}:{event.revision}"
    places: dict[int, int] | None = cache.get(key)
    if places is None:
        last = event.stages.last()
        finished = last is not None and last.status == Stage.Status.FINISHED
        places = {
            player.pk: placing.place
            for placing in (placings(event) if finished else [])
            for player in placing.entrant.players
            if placing.entrant.status != Entrant.Status.DISQUALIFIED
        }
        cache.set(key, places, timeout=None)
    return places
