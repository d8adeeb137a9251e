"""A knockout's match card, which has both sides' points and 20s for each game."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from scoring.engine.matches import game_rules
from scoring.engine.rules import Rules
from scoring.engine.scores import SIDES, Score
from scoring.forms.desk import LARGEST_FIGURE, CardForm, KeyedRow
from scoring.services.desk.cards import CardLine, DeskCard
from scoring.services.games import match_rule_of, rules_of


class MatchCardForm(CardForm):
    """The side whose number was typed comes first in each row."""

    def __init__(self, data: QueryDict | None, card: DeskCard) -> None:
        super().__init__(data, card, by_rounds=False)

    @property
    def has_shootout(self) -> bool:
        return any(line.rules.shootout_after for line in self.card.lines)

    def _add_cells(self, line: CardLine) -> list[forms.BoundField]:
        own, other = {"name": line.entrant.name}, {"name": line.opponents[0].name}
        cells = {
            "points": _("points for %(name)s") % own,
            "twenties": _("20s for %(name)s") % own,
            "against": _("points for %(name)s") % other,
            "theirs": _("20s for %(name)s") % other,
        }
        if line.rules.shootout_after:
            cells["shootout"] = _("number of the shootout’s winner")
        most = {"shootout": max(line.entrant.number, line.opponents[0].number, LARGEST_FIGURE)}
        return [
            self._add_cell(
                f"{line.game.pk.hex}-{kind}", f"{line.title}, {what}", most.get(kind, LARGEST_FIGURE)
            )
            for kind, what in cells.items()
        ]

    def _read(self, row: KeyedRow) -> None:
        figures = [self.cleaned_data[cell.name] for cell in row.cells]
        if all(figure is None for figure in figures) or self._lacks_one_of(row.cells[0:3:2]):
            return
        points, twenties, against, theirs, winner, *_none = *figures, None
        numbers = dict(zip((row.line.entrant.number, row.line.opponents[0].number), SIDES, strict=True))
        if winner not in (None, *numbers):
            values = {"cell": row.cells[-1].label, "one": min(numbers), "other": max(numbers)}
            self.add_error(row.cells[-1].name, _("%(cell)s: give %(one)d or %(other)d.") % values)
            return
        score = Score((points, against), (twenties, theirs), shootout=numbers.get(winner, ""))
        self._keep(row, score, self._rules(row.line))

    def _rules(self, line: CardLine) -> Rules:
        """How a game ends may depend on those above it, which have yet to be saved."""
        rule = match_rule_of(line.game)
        above = (each for each in self.card.lines if each.game.number < line.game.number)
        scores = (self.scores.get(each.game.pk) or each.result for each in above)
        winners = [score.winner for score in scores if score]
        return game_rules(rules_of(line.stage), rule, line.game.number, winners) if rule else line.rules
