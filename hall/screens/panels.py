"""The pages of each panel for one event. A panel with nothing to say has none, and is passed over."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from hall.models import Panel
from hall.public.brackets import Drawing, drawings_of
from hall.public.events import SharedEvent, shared_event
from hall.public.games import is_played
from hall.public.pairings import by_name, first_colour, fixtures_of, progress_of
from hall.public.results import public_results
from hall.public.rotation import circuit_of, move_list
from hall.screens.slides import ROWS, Slide, numbered, paged
from tournaments.models import Event, Stage

# Quarterfinals to final, or as much of a larger bracket, fills a screen. Teams' names need wider steps.
BRACKET_STEPS = 3
DOUBLES_BRACKET_STEPS = 2


@dataclass(frozen=True)
class Showing:
    """An event and its latest published stage."""

    event: Event
    stage: Stage

    @property
    def in_play(self) -> bool:
        return self.stage.status == Stage.Status.PUBLISHED

    @cached_property
    def game(self) -> int | None:
        return progress_of(self.stage).current

    @cached_property
    def shared(self) -> SharedEvent:
        return shared_event(self.event)

    def slide(self, panel: Panel, title: str, subtitle: object = "", part: int = 0, **extra: object) -> Slide:
        key = f"{panel}-{self.event.pk}-{part}"
        return Slide(panel, key, title, self.event, str(subtitle), extra=extra)


def _tables(showing: Showing) -> list[Slide]:
    if not showing.in_play:
        return []
    stage, game = showing.stage, showing.game
    fixtures = fixtures_of(stage, number=game)
    if all(is_played(each.game) or each.game.is_bye for each in fixtures):
        return []
    if game is None:
        fixtures = [each for each in fixtures if not is_played(each.game)]
    pool = stage.pools.first()
    circuit = circuit_of(pool) if pool else None
    slide = showing.slide(
        Panel.TABLES,
        _("Find your table: game %(number)d") % {"number": game} if game else _("Find your table"),
        stage,
        # A morning's screen also shows the afternoon's draw, which uses the same tables.
        starts_at=showing.event.starts_at if game == 1 and stage.position == 1 else None,
        first_colour=first_colour(fixtures),
        in_waves=bool(game) and any(each.game.wave > 1 for each in fixtures),
        # Said in the game before the skip and the game after, since the hall is between the two.
        skip_after=circuit.skip_after
        if circuit and game and circuit.skip_after in (game, game - 1)
        else None,
    )
    return paged(slide, by_name(fixtures))


def _moves(showing: Showing) -> list[Slide]:
    """Moves change first tables, so they are old news after the first game."""
    seats = move_list(showing.stage) if showing.in_play and showing.game == 1 else []
    return paged(showing.slide(Panel.MOVES, _("You have moved")), seats, wide=True)


def _standings(showing: Showing) -> list[Slide]:
    slides = []
    for stage in showing.shared.ranked_stages[-1:]:
        tables = showing.shared.standings(stage).pools
        for table in tables:
            if any(row.games for row in table.rows):
                pool = _("Standings: pool %(name)s") % {"name": table.pool}
                title = pool if len(tables) > 1 else _("Standings")
                rows = [(row, place in table.cuts) for place, row in enumerate(table.ranked, 1)]
                scaled_to = table.scaled_to if any(row.is_scaled for row in table.ranked) else None
                slide = showing.slide(Panel.STANDINGS, title, stage, table.pool.pk, scaled_to=scaled_to)
                slides += paged(slide, rows)
    return slides


def _twenties(showing: Showing) -> list[Slide]:
    """The leaders in the first stage, for which the prize is given."""
    if not showing.shared.ranked_stages:
        return []
    stage = showing.shared.ranked_stages[0]
    race = [placed for placed in showing.shared.standings(stage).twenties_race() if placed.row.twenties]
    return paged(showing.slide(Panel.TWENTIES, _("The 20s race"), stage), race[: 2 * ROWS])


def _parts_in_play(drawing: Drawing, event: Event) -> list[Drawing]:
    undecided = (index for index, column in enumerate(drawing.columns) if not column.is_decided)
    steps = DOUBLES_BRACKET_STEPS if event.is_doubles else BRACKET_STEPS
    return drawing.parts(steps, start=next(undecided, len(drawing.columns)))


def _bracket(showing: Showing) -> list[Slide]:
    stage = showing.stage
    drawings = drawings_of(stage) if stage.kind == Stage.Kind.KNOCKOUT else []
    slides = []
    for drawing in drawings:
        pool = drawing.bracket.pool
        flight = _("Flight %(name)s") % {"name": pool} if len(drawings) > 1 else ""
        slide = showing.slide(Panel.BRACKET, stage.name, flight, pool.pk)
        slides += numbered(slide, _parts_in_play(drawing, showing.event))
    return slides


def _podium(showing: Showing) -> list[Slide]:
    results = None if showing.in_play else public_results(showing.shared)
    if not (results and results.final):
        return []
    return numbered(showing.slide(Panel.PODIUM, _("Final results")), results.podiums)


EVENT_PANELS: dict[Panel, Callable[[Showing], list[Slide]]] = {
    Panel.MOVES: _moves,
    Panel.TABLES: _tables,
    Panel.STANDINGS: _standings,
    Panel.BRACKET: _bracket,
    Panel.TWENTIES: _twenties,
    Panel.PODIUM: _podium,
}
