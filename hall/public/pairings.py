"""A stage's games by number, by name and by table."""

from collections.abc import Iterable
from itertools import groupby
from math import inf

from django.utils.translation import gettext as _

from hall.public.events import SharedEvent
from hall.public.names import pool_title, under_each_name
from play.now.stages import Fixture, Now
from scoring.services.games import result_of
from scoring.services.sides import GameSide, sides_of
from tournaments.models import Stage


def in_groups(fixtures: list[Fixture]) -> list[tuple[str, list[Fixture]]]:
    """Under a heading for each pool and wave, where there are several."""
    several = len({fixture.game.pool_id for fixture in fixtures}) > 1
    in_waves = any(fixture.game.wave > 1 and not fixture.game.match_id for fixture in fixtures)

    def heading(fixture: Fixture) -> str:
        parts = [pool_title(fixture.game.pool)] if several else []
        if in_waves and not fixture.game.match_id:
            parts.append(_("Wave %(number)d") % {"number": fixture.game.wave})
        return " · ".join(parts)

    ordered = sorted(fixtures, key=lambda fixture: fixture.game.pool.position)
    return [(name, list(group)) for name, group in groupby(ordered, heading)]


def first_colour(lines: Iterable[GameSide]) -> str:
    """The card that shoots first at every table, where that can be said once for all."""
    colours = {line.moves for line in lines if line.shoots_first and line.opponents}
    return colours.pop() if len(colours) == 1 else ""


def by_name(fixtures: list[Fixture]) -> list[tuple[str, GameSide]]:
    return under_each_name(line for fixture in fixtures for line in sides_of(fixture.game))


def tables_of(now: Now) -> list[int]:
    return sorted({each.table for each in now.order.bookings if each.table and not each.is_bye})


def now_at_table(events: list[SharedEvent], table: int) -> list[list[Fixture]]:
    """For each stage in play that has games to come at a table, those games. The busiest stage is first."""
    found = []
    for shared in events:
        for stage in shared.stages:
            now = shared.now(stage) if stage.status == Stage.Status.PUBLISHED else None
            if now and (queue := now.order.queues.get(table)):
                here = now.listed(table=table)
                results = filter(None, (result_of(each.game) for each in here))
                latest = max((result.report_id for result in results), default=0)
                by_id, starts = {each.game.pk: each for each in here}, shared.event.starts_at
                fixtures = [by_id[each.game] for each in queue if each.game in by_id]
                found.append(((-latest, starts.timestamp() if starts else inf), fixtures))
    return [fixtures for _turn, fixtures in sorted(found, key=lambda each: each[0]) if fixtures]
