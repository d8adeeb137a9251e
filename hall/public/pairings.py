"""A stage's games by number, by name and by table."""

from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from hall.public.events import shared_event
from hall.public.games import (
    Fixture,
    games_with_status,
    in_order_of_play,
    is_played,
    public_games,
    still_to_come,
)
from hall.public.names import pool_title, under_each_name
from scoring.models import Report
from scoring.services.games import result_of
from scoring.services.sides import GameSide, sides_of
from tournaments.models import Game, Stage, Tournament

# Once this share of a game's results is in, most people want to know where they go next.
MOSTLY_PLAYED = 0.75


@dataclass(frozen=True)
class Progress:
    numbers: list[int] = field(default_factory=list)
    current: int | None = None
    #: Forfeits do not count, since they can be recorded ahead.
    has_results: bool = False
    #: Even the last game is mostly played.
    is_ending: bool = False


def progress_of(stage: Stage) -> Progress:
    """A stage's game numbers, and the one that the hall is at. A knockout has none in common."""
    if stage.is_bracket:
        return Progress()
    counts = list(
        Game.objects.filter(pool__stage=stage)
        .without_byes()
        .order_by("number")
        .values_list("number")
        .annotate(games=Count("pk"), played=Count("pk", filter=Q(result__finished=True)))
        .annotate(forfeits=Count("pk", filter=Q(result__report__kind=Report.Kind.FORFEIT)))
    )
    numbers = [number for number, *_counts in counts]
    to_come = [number for number, games, played, _forfeits in counts if played < games * MOSTLY_PLAYED]
    current = min(to_come, default=max(numbers, default=None))
    has_results = any(played > forfeits for *_rest, played, forfeits in counts)
    return Progress(numbers, current, has_results, is_ending=not to_come)


def fixtures_of(stage: Stage, **conditions: int | None) -> list[Fixture]:
    """A stage's games, with only the `number` or `table` given."""
    wanted = {name: value for name, value in conditions.items() if value is not None}
    games, shared = games_with_status().filter(pool__stage=stage, **wanted), shared_event(stage.event)
    return [Fixture(shared.fill_in(game)) for game in in_order_of_play(games)]


def in_groups(fixtures: list[Fixture], stage: Stage) -> list[tuple[str, list[Fixture]]]:
    """Under a heading for each pool and wave, where there are several."""
    several = len({fixture.game.pool_id for fixture in fixtures}) > 1
    in_waves = any(fixture.game.wave > 1 for fixture in fixtures) and not stage.is_bracket

    def heading(fixture: Fixture) -> str:
        parts = [pool_title(fixture.game.pool)] if several else []
        if in_waves:
            parts.append(_("Wave %(number)d") % {"number": fixture.game.wave})
        return " · ".join(parts)

    ordered = sorted(fixtures, key=lambda fixture: fixture.game.pool.position)
    return [(name, list(group)) for name, group in groupby(ordered, heading)]


def first_colour(fixtures: list[Fixture]) -> str:
    """The card that shoots first at every table, where that can be said once for all."""
    colours = {line.moves for each in fixtures for line in each.lines if line.shoots_first and line.opponents}
    return colours.pop() if len(colours) == 1 else ""


def by_name(fixtures: list[Fixture]) -> list[tuple[str, GameSide]]:
    return under_each_name(line for fixture in fixtures for line in sides_of(fixture.game))


def tables_of(stage: Stage) -> list[int]:
    tables = Game.objects.filter(pool__stage=stage).without_byes().order_by("table").values_list("table")
    return [table for (table,) in tables.distinct() if table is not None]


def now_at_table(tournament: Tournament, table: int) -> list[list[Fixture]]:
    """For each stage in play that has games to come at a table, those games. The busiest stage is first."""
    stages = Stage.objects.filter(event__tournament=tournament, status=Stage.Status.PUBLISHED)
    here = (
        public_games()
        .without_byes()
        .filter(pool__stage__in=stages, table=table)
        .select_related("pool__stage__event")
    )
    games = in_order_of_play(here)
    found = []
    for stage in stages.select_related("event").order_by("event__starts_at", "event", "position"):
        own = [game for game in games if game.pool.stage_id == stage.pk]
        last_report = max((result.report_id for result in map(result_of, own) if result), default=0)
        to_come = still_to_come(own)
        if stage.is_bracket:
            # Flights that share a table keep no common order, and a knockout cannot pass over a game.
            to_come = sorted((game for game in own if not is_played(game)), key=lambda game: game.wave)
        if to_come:
            found.append((last_report, [Fixture(game) for game in to_come]))
    return [fixtures for _report, fixtures in sorted(found, key=lambda each: -each[0])]
