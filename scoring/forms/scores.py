"""One game's score, as rounds or as totals."""

import secrets
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.engine.reading import read_score
from scoring.engine.rules import ImpossibleScore, Rules
from scoring.engine.scores import Score, twenties_by_round
from scoring.models import Result
from scoring.services.reports import LONGEST_REASON
from tournaments.digests import fingerprint_of

SPARE_ROUNDS = 3
TRADITIONAL_ROUNDS = 12
_FIGURES = ("twenties_a", "points_a", "points_b", "twenties_b")


class ScoreForm(forms.Form):
    """`cleaned_data["score"]` is the Score. The service decides whether it is possible."""

    token = forms.CharField(widget=forms.HiddenInput, max_length=40)
    # The report that the result rested on when the page was drawn.
    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=1, max_value=2**62)
    reason = forms.CharField(label=_("Reason for the correction"), required=False, max_length=LONGEST_REASON)
    not_played = forms.IntegerField(
        label=_("Rounds never begun"),
        required=False,
        min_value=0,
        help_text=_("When time ran out. Leave their rows empty."),
    )

    def __init__(self, data: Any, *, rules: Rules, result: Result | None, names: tuple[str, str]) -> None:
        super().__init__(data, initial=_initial(result))
        self.fields["token"].initial = secrets.token_hex(8)
        self.rules, self.result = rules, result
        self.round_count = _round_count(rules, result)
        for row in [*range(1, self.round_count + 1), "total"]:
            where = gettext("Total") if row == "total" else gettext("Round %(number)s") % {"number": row}
            for figure in _FIGURES:
                what = gettext("points") if figure.startswith("points") else gettext("20s")
                label = f"{where}: {what}, {names[figure.endswith('b')]}"
                self.fields[f"{figure}_{row}"] = forms.IntegerField(
                    label=label, required=False, min_value=0, widget=forms.NumberInput({"aria-label": label})
                )

    @property
    def round_rows(self) -> list[list[forms.BoundField]]:
        return [self._row(number) for number in range(1, self.round_count + 1)]

    @property
    def total_row(self) -> list[forms.BoundField]:
        return self._row("total")

    def _row(self, row: int | str) -> list[forms.BoundField]:
        return [self[f"{figure}_{row}"] for figure in _FIGURES]

    @property
    def key(self) -> str:
        """The same for a form sent twice, and new if it is edited after going back."""
        said = self.cleaned_data["score"], self.cleaned_data["reason"]
        return f"{self.cleaned_data['token']}-{fingerprint_of(said)}"

    def clean(self) -> None:
        if self.errors:
            return
        if self.result:
            self._give_way_to_changes(self.result.score)
        rows = [self._figures(number) for number in range(1, self.round_count + 1)]
        while rows and not rows[-1]:
            rows.pop()
        for row in rows:
            self._complete_points(row)
        _complete_twenties(rows)
        never_begun = min(self.cleaned_data["not_played"] or 0, self.rules.rounds + 1)
        rounds = [*rows, *[asdict(self.rules.unplayed_round)] * never_begun]
        try:
            self.cleaned_data["score"] = read_score({**self._figures("total"), "rounds": rounds})
        except ImpossibleScore as error:
            raise forms.ValidationError(str(error)) from error

    def _give_way_to_changes(self, old: Score) -> None:
        """The boxes came filled in. Those left alone must not contradict what was typed over the others."""
        data, changed = self.cleaned_data, set(self.changed_data)
        numbers = range(1, self.round_count + 1)
        in_rounds = [f"{figure}_{number}" for figure in _FIGURES for number in numbers]
        if not self.rules.is_traditional:
            for number in numbers:
                pair = {f"points_a_{number}", f"points_b_{number}"}
                typed = {name for name in pair & changed if data[name] is not None}
                data |= dict.fromkeys(pair - typed if typed else ())
        if changed.intersection(in_rounds):
            for figure in _FIGURES:
                by_round = any(data[f"{figure}_{number}"] is not None for number in numbers)
                if (by_round or figure.startswith("points")) and f"{figure}_total" not in changed:
                    data[f"{figure}_total"] = None
        elif old.rounds:
            was = dict(zip(_FIGURES, (old.twenties[0], *old.points, old.twenties[1]), strict=True))
            now = {name: was[name] if (given := data[f"{name}_total"]) is None else given for name in was}
            if now != was:
                data |= dict.fromkeys([*in_rounds, "not_played"])
                data |= {f"{figure}_total": value for figure, value in now.items()}

    def _figures(self, row: int | str) -> dict[str, Any]:
        pairs = {
            kind: [self.cleaned_data[f"{kind}_{side}_{row}"] for side in "ab"]
            for kind in ("points", "twenties")
        }
        return {kind: pair for kind, pair in pairs.items() if pair != [None, None]}

    def _complete_points(self, row: dict[str, Any]) -> None:
        """One side's points in a round imply the other's."""
        points = row.get("points", [])
        if points.count(None) == 1:
            given = points[1 - points.index(None)]
            points[points.index(None)] = 0 if self.rules.is_traditional else max(2 - given, 0)


def _complete_twenties(rows: list[dict[str, Any]]) -> None:
    """An empty box among a side's written 20s is a round without any."""
    for side in (0, 1):
        counts = [row.setdefault("twenties", [None, None]) for row in rows]
        if any(pair[side] is not None for pair in counts):
            for pair in counts:
                pair[side] = pair[side] or 0


def _round_count(rules: Rules, result: Result | None) -> int:
    usual = TRADITIONAL_ROUNDS if rules.is_traditional else rules.target or rules.rounds
    if not (rules.target or rules.needs_winner):
        return usual
    return max(usual, len(result.score.rounds) if result else 0) + SPARE_ROUNDS


def _initial(result: Result | None) -> dict[str, Any]:
    if result is None:
        return {}
    score = result.score
    initial: dict[str, Any] = {"replaces": result.report_id if score.finished else None}
    played = list(score.rounds)
    while played and not played[-1].played:
        played.pop()
    initial["not_played"] = len(score.rounds) - len(played) or None
    for side, letter in enumerate("ab"):
        for number, each in enumerate(played, 1):
            initial[f"points_{letter}_{number}"] = each.points[side]
            initial[f"twenties_{letter}_{number}"] = each.twenties[side]
        # A total that the rounds give is left empty, so that changing a round is enough.
        if not score.rounds:
            initial[f"points_{letter}_total"] = score.points[side]
        if twenties_by_round(score.rounds, side) is None:
            initial[f"twenties_{letter}_total"] = score.twenties[side]
    return initial


class DecisionForm(forms.Form):
    """A ruling, a forfeit or a clearing. The button that was pressed fills one of the first three."""

    uphold = forms.IntegerField(required=False)
    forfeit = forms.ChoiceField(required=False, choices=[(sides, sides) for sides in ("a", "b", "ab")])
    clear = forms.BooleanField(required=False)
    why = forms.CharField(label=_("Reason"), required=False, max_length=LONGEST_REASON)
