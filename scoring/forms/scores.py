"""One game's score, as rounds or as totals."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.engine.checks import ImpossibleScore
from scoring.engine.reading import read_score
from scoring.engine.rules import Rules
from scoring.engine.scores import SIDES, Score, twenties_by_round
from scoring.models import Result
from scoring.services.reports import LONGEST_REASON
from tournaments.digests import fingerprint_of

SPARE_ROUNDS = 3
WIMBLEDON_SPARE_ROUNDS = 9
TRADITIONAL_ROUNDS = 12
_FIGURES = ("twenties_a", "points_a", "points_b", "twenties_b")


class ScoreForm(forms.Form):
    """`cleaned_data["score"]` is the Score. The service decides whether it is possible."""

    token = forms.CharField(widget=forms.HiddenInput, max_length=40)
    # The report that the result rested on when the page was drawn.
    replaces = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=1, max_value=2**62)
    # What the boxes held then. The result may have changed by the time the form is sent, or sent again.
    shown = forms.CharField(widget=forms.HiddenInput, required=False, max_length=20_000)
    reason = forms.CharField(label=_("Reason for the correction"), required=False, max_length=LONGEST_REASON)
    not_played = forms.IntegerField(
        label=_("Rounds never begun"),
        required=False,
        min_value=0,
        help_text=_("When time ran out. Leave their rows empty."),
    )
    shootout = forms.ChoiceField(label=_("If it ended level, who won the shootout?"), required=False)

    def __init__(self, data: Any, *, rules: Rules, result: Result | None, names: tuple[str, str]) -> None:
        super().__init__(data, initial=_initial(result))
        self.fields["token"].initial = secrets.token_hex(8)
        self.fields["shown"].initial = urlencode(self.initial)
        self.rules = rules
        winners = [("", gettext("There was none")), *zip(SIDES, names, strict=True)]
        cast(forms.ChoiceField, self.fields["shootout"]).choices = winners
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
        """A correction's boxes come filled in. Those left alone give way to what was typed over others."""
        if self.errors:
            return
        try:
            self.cleaned_data["score"] = replace(self._score(), shootout=self.cleaned_data["shootout"])
        except ImpossibleScore as error:
            raise forms.ValidationError(str(error)) from error

    def _score(self) -> Score:
        rounds, totals = self._rounds(), self._figures("total")
        if not rounds:
            return read_score(totals)
        added = read_score({"rounds": rounds})
        if any(not name.endswith("_total") for name in self._typed_over):
            return read_score({**self._totals_beside(added), "rounds": rounds})
        points = _overlay(added.points, totals.get("points"))
        twenties = _overlay(added.twenties, totals.get("twenties"))
        by_totals = read_score({"points": points, "twenties": twenties})
        if by_totals.agrees_with(added):
            return read_score({"twenties": twenties, "rounds": rounds})
        return by_totals

    @cached_property
    def _typed_over(self) -> set[str]:
        """The boxes that no longer hold what the page showed."""
        shown = dict(parse_qsl(self.cleaned_data["shown"]))
        boxes = (name for name in self.fields if name.startswith((*_FIGURES, "not_played")))
        return {name for name in boxes if str(self.cleaned_data[name]) != shown.get(name, "None")}

    def _rounds(self) -> list[dict[str, Any]]:
        rows = [self._round(number) for number in range(1, self.round_count + 1)]
        while rows and not rows[-1]:
            rows.pop()
        _complete_twenties(rows)
        never_begun = min(self.cleaned_data["not_played"] or 0, self.rules.rounds + 1)
        return [*rows, *[asdict(self.rules.unplayed_round)] * never_begun]

    def _round(self, number: int) -> dict[str, Any]:
        """One side's points in a round imply the other's."""
        row = self._figures(number)
        points = row.get("points", [None, None])
        given = [side for side in (0, 1) if points[side] is not None]
        typed = [side for side in given if f"points_{'ab'[side]}_{number}" in self._typed_over]
        if typed and not self.rules.is_traditional:
            given = typed
        if len(given) == 1:
            points[1 - given[0]] = 0 if self.rules.is_traditional else max(2 - points[given[0]], 0)
        return row

    def _totals_beside(self, added: Score) -> dict[str, Any]:
        """Those that were typed too, and any count of 20s that the rounds do not give."""
        totals = self._figures("total")
        if self._typed_over.isdisjoint({"points_a_total", "points_b_total"}):
            totals.pop("points", None)
        for side, letter in enumerate("ab"):
            left_alone = f"twenties_{letter}_total" not in self._typed_over
            if "twenties" in totals and left_alone and added.twenties[side] is not None:
                totals["twenties"][side] = None
        return totals

    def _figures(self, row: int | str) -> dict[str, Any]:
        pairs = {
            kind: [self.cleaned_data[f"{kind}_{side}_{row}"] for side in "ab"]
            for kind in ("points", "twenties")
        }
        return {kind: pair for kind, pair in pairs.items() if pair != [None, None]}


def _overlay(pair: Sequence[int | None], given: Sequence[int | None] | None) -> list[int | None]:
    return [old if new is None else new for old, new in zip(pair, given or (None, None), strict=True)]


def _complete_twenties(rows: list[dict[str, Any]]) -> None:
    """An empty box among a side's written 20s is a round without any."""
    for side in (0, 1):
        counts = [row.setdefault("twenties", [None, None]) for row in rows]
        if any(pair[side] is not None for pair in counts):
            for pair in counts:
                pair[side] = pair[side] or 0


def _round_count(rules: Rules, result: Result | None) -> int:
    usual = TRADITIONAL_ROUNDS if rules.is_traditional else rules.target or rules.rounds
    if rules.shootout_after or not (rules.target or rules.needs_winner):
        return rules.shootout_after or usual
    spare = WIMBLEDON_SPARE_ROUNDS if rules.wimbledon else SPARE_ROUNDS
    return max(usual, len(result.score.rounds) if result else 0) + spare


def _initial(result: Result | None) -> dict[str, Any]:
    if result is None:
        return {}
    score = result.score
    initial: dict[str, Any] = {"replaces": result.report_id if score.finished else None}
    initial["shootout"] = score.shootout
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
