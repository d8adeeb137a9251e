"""Brackets laid out for drawing: a column for each step, with every match level with the two that feed it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from uuid import UUID

from play.schedules.brackets import Bracket, BracketMatch, stage_brackets
from scoring.engine.scores import Pair
from scoring.models import Dispute
from scoring.services.games import result_of
from tournaments.models import Game, Stage


@dataclass(frozen=True)
class BracketCell:
    """A place in a column. It is empty where a bye leaves no match."""

    match: BracketMatch | None = None
    #: The key of an earlier match whose winner sits this step out, so that their line runs through.
    passing: str | None = None
    disputed: bool = False

    @property
    def is_empty(self) -> bool:
        return not (self.match or self.passing)

    @property
    def feeders(self) -> list[str | None]:
        return [line.fed_by for line in self.match.lines] if self.match else [self.passing, None]

    @property
    def is_fed(self) -> bool:
        return any(self.feeders)

    @property
    def game(self) -> Game | None:
        """The one that is being played, or is next."""
        return self.match.next_game if self.match else None

    @property
    def rounds(self) -> list[Pair]:
        """The points of each round so far in the game in play, with the upper line's first."""
        if not (self.match and self.game and (result := result_of(self.game))):
            return []
        score = result.score if self.game.side_a == self.match.lines[0].entrant else result.score.flipped()
        return [each.points for each in score.rounds]


@dataclass(frozen=True)
class Column:
    heading: str
    cells: list[BracketCell]

    @property
    def is_decided(self) -> bool:
        return all(cell.match.is_over for cell in self.cells if cell.match)


@dataclass(frozen=True)
class Drawing:
    bracket: Bracket
    #: Each has half as many cells as the one before.
    columns: list[Column]
    third_place: BracketCell | None
    #: The matches for lower places, which stand below the tree.
    places: Sequence[BracketCell] = ()

    def place_pages(self, size: int) -> list["Drawing"]:
        """`parts` leaves the matches for lower places out. These have `size` of them each, and no tree."""
        starts = range(0, len(self.places), size)
        return [Drawing(self.bracket, [], None, self.places[start : start + size]) for start in starts]

    def parts(self, steps: int, start: int = 0) -> list["Drawing"]:
        """Cut `steps` columns from column `start` into smaller brackets, each leading to one match."""
        start = max(min(start, len(self.columns) - steps), 0)
        columns = self.columns[start : start + steps]
        count = len(columns[-1].cells)

        def share(column: Column, index: int) -> Column:
            size = len(column.cells) // count
            return Column(column.heading, column.cells[index * size : (index + 1) * size])

        third_place = self.third_place if count == 1 else None
        return [
            Drawing(self.bracket, [share(column, index) for column in columns], third_place)
            for index in range(count)
        ]


def drawing_of(bracket: Bracket, disputed: Collection[UUID] = ()) -> Drawing:
    cells = {
        match.slot.key: BracketCell(match, disputed=any(game.pk in disputed for game in match.games))
        for match in bracket.matches
    }
    keys: list[str | None] = ["final"]
    columns: list[Column] = []
    for heading, matches in reversed(bracket.columns):
        here = {match.slot.key for match in matches}
        placed = [cells[key] if key and key in here else BracketCell(passing=key) for key in keys]
        columns.insert(0, Column(heading, placed))
        keys = [key for cell in placed for key in cell.feeders]
    places = [cells[match.slot.key] for match in bracket.matches if match.slot.for_places]
    return Drawing(bracket, columns, cells.get("third"), places)


def drawings_of(stage: Stage) -> list[Drawing]:
    """One for each flight of a knockout."""
    disputes = Dispute.objects.filter(game__pool__stage=stage, settled_by=None)
    disputed = set(disputes.values_list("game", flat=True))
    return [drawing_of(bracket, disputed) for bracket in stage_brackets(stage) if bracket.matches]
