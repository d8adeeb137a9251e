"""Standings for the public, worked out once a revision for all the pages that show a part of them."""

import threading
from collections import OrderedDict
from dataclasses import dataclass
from functools import lru_cache

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils.translation import get_language

from hall.live.revisions import current_era
from scoring.engine.outlook import Outlook
from scoring.engine.standings import Standing
from scoring.services.standings import PoolStandings, StageStandings, outlook_sentence, stage_standings
from tournaments.models import Entrant, Event, Stage

MOST_KEPT = 64

_kept: OrderedDict[tuple[str, int], tuple[int, StageStandings]] = OrderedDict()
_lock = threading.Lock()


def ranked_stages(event: Event) -> list[Stage]:
    """The stages whose standings the public may see, in order. A knockout has a bracket instead."""
    if event.standings_held:
        return []
    return list(event.stages.public().exclude(kind=Stage.Kind.KNOCKOUT))


def shared_standings(stage: Stage) -> StageStandings:
    """Standings at least as new as `stage.event.revision`. Threads share them, so only read them."""
    key, revision = (current_era(), stage.pk), stage.event.revision
    with _lock:
        if key not in _kept or _kept[key][0] < revision:
            _kept[key] = revision, stage_standings(stage)
        _kept.move_to_end(key)
        if len(_kept) > MOST_KEPT:
            _kept.popitem(last=False)
        return _kept[key][1]


@dataclass(frozen=True)
class LatestStanding:
    """Where an entrant stands in the last ranked stage that they reached."""

    stage: Stage
    table: PoolStandings
    row: Standing[Entrant]
    field: int
    among_pools: bool

    @property
    def rank(self) -> str:
        return _ordinal(self.row.rank, get_language())

    @property
    def outlook(self) -> str:
        outlook = self.row.outlook
        return _sentence(outlook, get_language()) if outlook and self.row.games else ""


# Everyone's place is worded after each result, and most of the words are those of the last time.
@lru_cache(maxsize=4096)
def _ordinal(rank: int | None, language: str) -> str:
    return str(ordinal(rank))


@lru_cache(maxsize=4096)
def _sentence(outlook: Outlook, language: str) -> str:
    return outlook_sentence(outlook)


def places_in(event: Event) -> dict[int, LatestStanding]:
    """By entrant's id."""
    places: dict[int, LatestStanding] = {}
    for stage in ranked_stages(event):
        tables = [table for table in shared_standings(stage).pools if table.rows]
        for table in tables:
            field = len(table.ranked)
            places |= {
                row.id: LatestStanding(stage, table, row, field, len(tables) > 1) for row in table.rows
            }
    return places
