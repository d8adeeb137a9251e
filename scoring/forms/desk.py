"""A paper card, keyed straight down by totals or by rounds."""

import re
import secrets
from dataclasses import dataclass
from uuid import UUID

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from scoring.engine.checks import ImpossibleScore, check_score
from scoring.engine.rules import Rules
from scoring.engine.scores import Round, Score
from scoring.services.desk.cards import CardLine, DeskCard
from scoring.services.desk.checks import Keying

# A cell is named for its game's id and never for its row, so a figure cannot land on another pairing.
_CELL = re.compile(r"([0-9a-f]{32})-\w+")
LARGEST_FIGURE = 9999


@dataclass(frozen=True)
class KeyedRow:
    line: CardLine
    cells: list[forms.BoundField]


class CardForm(forms.Form):
    token = forms.SlugField(widget=forms.HiddenInput, max_length=40)

    def __init__(self, data: QueryDict | None, card: DeskCard, *, by_rounds: bool) -> None:
        super().__init__(data, initial={"token": secrets.token_hex(8)}, use_required_attribute=False)
        self.card = card
        self.by_rounds = by_rounds and card.implies_points_against
        self.rounds = range(1, card.stage.rounds + 1)
        self.rows = [KeyedRow(line, self._add_cells(line) if line.opponent else []) for line in card.lines]
        self._add_cell("points", _("Written total of points"), LARGEST_FIGURE)
        self._add_cell("twenties", _("Written total of 20s"), LARGEST_FIGURE)
        self.scores: dict[UUID, Score] = {}

    def _add_cells(self, line: CardLine) -> list[forms.BoundField]:
        rules, game = line.rules, _("Game %(number)d") % {"number": line.game.number}
        if self.by_rounds:
            cells = [
                (f"{kind}{number}", _("round %(number)d, %(what)s") % {"number": number, "what": what}, most)
                for number in self.rounds
                for kind, what, most in (("points", _("points"), 2), ("twenties", _("20s"), rules.discs))
            ]
        elif self.card.implies_points_against:
            most_twenties = rules.discs * rules.rounds
            cells = [("points", _("points"), rules.game_points), ("twenties", _("20s"), most_twenties)]
        else:
            named = (("points", _("points")), ("against", _("points against")), ("twenties", _("20s")))
            cells = [(kind, what, LARGEST_FIGURE) for kind, what in named]
        return [
            self._add_cell(f"{line.game.pk.hex}-{kind}", f"{game}, {what}", most)
            for kind, what, most in cells
        ]

    def _add_cell(self, name: str, label: str, most: int) -> forms.BoundField:
        attributes = {"aria-label": label, "inputmode": "numeric", "data-most": most, "class": "cell"}
        message = _("%(cell)s: give a whole number from 0 to %(most)d.") % {"cell": label, "most": most}
        self.fields[name] = forms.IntegerField(
            label=label,
            required=False,
            min_value=0,
            max_value=most,
            widget=forms.TextInput(attributes),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message.replace("%", "%%")),
        )
        return self[name]

    @property
    def columns_before_totals(self) -> int:
        return 2 + 2 * len(self.rounds) * self.by_rounds

    @property
    def stray_cells(self) -> list[tuple[str, str]]:
        """The names and values of cells that were typed for a game which this card no longer has."""
        sent = ((name, str(self.data[name]).strip()) for name in self.data if name not in self.fields)
        return [(name, value) for name, value in sent if value and _CELL.fullmatch(name)]

    @property
    def strays(self) -> dict[UUID, str]:
        typed: dict[UUID, list[str]] = {}
        for name, value in self.stray_cells:
            typed.setdefault(UUID(name[:32]), []).append(value)
        return {game_id: ", ".join(values) for game_id, values in typed.items()}

    @property
    def keying(self) -> Keying:
        data = self.cleaned_data
        match = self.card.match.pk if self.card.match else None
        return Keying(data["token"], self.scores, data["points"], data["twenties"], self.strays, match)

    def clean(self) -> None:
        for row in self.rows:
            if not any(cell.name in self.errors for cell in row.cells):
                self._read(row)
        if not (self.scores or self.errors):
            self.add_error(None, _("There is no game to save. Type at least one, or press Esc."))

    def _read(self, row: KeyedRow) -> None:
        figures = [self.cleaned_data[cell.name] for cell in row.cells]
        if all(figure is None for figure in figures) or self._repeats_forfeit(row.line, figures):
            return
        if not self._lacks_one_of(row.cells[::2] if self.by_rounds else row.cells[:-1]):
            self._keep(row, self._score(row.line, figures), row.line.rules)

    def _lacks_one_of(self, cells: list[forms.BoundField]) -> bool:
        if empty := next((cell for cell in cells if self.cleaned_data[cell.name] is None), None):
            self.add_error(empty.name, _("%(cell)s: this is empty.") % {"cell": empty.label})
        return empty is not None

    def _keep(self, row: KeyedRow, score: Score, rules: Rules) -> None:
        try:
            check_score(score, rules)
        except ImpossibleScore as error:
            values = {"number": row.line.game.number, "cause": error}
            self.add_error(row.cells[0].name, _("Game %(number)d: %(cause)s") % values)
        else:
            self.scores[row.line.game.pk] = score

    def _repeats_forfeit(self, line: CardLine, figures: list[int | None]) -> bool:
        """An award that does not share out all the points would otherwise be read as a game that did."""
        award = line.result.points if line.result and line.result.forfeit else None
        if award is None or sum(award) == line.rules.game_points:
            return False
        if self.by_rounds:
            return sum(filter(None, figures[::2])) == award[0] and not any(figures[1::2])
        return figures[0] == award[0] and not any(figures[1:])

    def _score(self, line: CardLine, figures: list[int]) -> Score:
        """A card has only its owner's 20s."""
        if not self.by_rounds:
            against = line.rules.game_points - figures[0] if self.card.implies_points_against else figures[1]
            return Score((figures[0], against), (figures[-1], None))
        # An empty box among written 20s is a round without any.
        written = any(count is not None for count in figures[1::2])
        return Score.of_rounds(
            Round((points, 2 - points), ((count or 0) if written else None, None))
            for points, count in zip(figures[::2], figures[1::2], strict=True)
        )
