"""Choosing how a knockout's matches are won, round by round."""

from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from scoring.engine.match_rules import LONGEST_RACE, MOST_FIXED_ROUNDS, USUAL_RACE, MatchRule
from seeding.formats.forms.fields import choice, number

USUAL_ROUNDS = 4
_QUINTE = "quinte"
_STYLES = [
    ("race:1", _("a race")),
    ("race:3", _("best of three races")),
    ("race:5", _("best of five races")),
    ("race:7", _("best of seven races")),
    ("race:9", _("best of nine races")),
    ("rounds:1", _("one game")),
    ("rounds:3", _("best of three games")),
    ("rounds:5", _("best of five games")),
    ("rounds:7", _("best of seven games")),
    ("rounds:9", _("best of nine games")),
    (_QUINTE, _("the Quinte Convention")),
]
_RARE = ("race:7", "race:9", "rounds:5", "rounds:7", "rounds:9")


def _parts(name: StrOrPromise, unset: StrOrPromise) -> dict[str, forms.Field]:
    def label(part: StrOrPromise) -> StrOrPromise:
        return format_lazy("{}: {}", name, part)

    def ending(part: StrOrPromise, **choices: StrOrPromise) -> forms.ChoiceField:
        return choice(label(part), choices.items(), required=False)

    styles = [("", unset), *_STYLES] if unset else _STYLES
    return {
        "style": choice(label(_("how it is won")), styles, required=False, rare=_RARE),
        "points": number(label(_("points to win a race")), 1, LONGEST_RACE),
        "race_end": ending(
            _("how a race ends"), plain=_("points"), wimbledon=_("points, with a Wimbledon finish")
        ),
        "length": number(label(_("rounds in a game")), 1, MOST_FIXED_ROUNDS),
        "rounds_end": ending(
            _("if a game is level"),
            plain=_("rounds, and more if level"),
            shootout=_("rounds, and a shootout if level"),
            wimbledon=_("rounds, with a Wimbledon finish"),
        ),
        "quinte_end": ending(
            _("if the match stays level"),
            plain=_("with a shootout at last"),
            wimbledon=_("with a Wimbledon finish"),
        ),
    }


class MatchRuleWidget(forms.MultiWidget):
    template_name = "seeding/format/match_rule.html"

    def __init__(self, parts: dict[str, forms.Field]) -> None:
        super().__init__([part.widget for part in parts.values()])
        self.widgets_names = [f"-{name}" for name in parts]

    def decompress(self, rule: MatchRule | None) -> list[Any]:
        if rule is None:
            return ["", USUAL_RACE, "plain", USUAL_ROUNDS, "plain", "plain"]
        style = _QUINTE if rule.quinte else f"{'rounds' if rule.rounds else 'race'}:{rule.best_of}"
        end = "wimbledon" if rule.wimbledon else "plain"
        rounds_end = "shootout" if rule.shootout else end
        return [style, rule.race_to or USUAL_RACE, end, rule.rounds or USUAL_ROUNDS, rounds_end, end]


class MatchRuleField(forms.MultiValueField):
    """With `unset`, it can be left to follow another rule, and its value is then None."""

    def __init__(self, label: StrOrPromise, unset: StrOrPromise = "") -> None:
        parts = _parts(label, unset)
        widget = MatchRuleWidget(parts)
        super().__init__(
            list(parts.values()), label=label, required=False, require_all_fields=False, widget=widget
        )

    def compress(self, values: list[Any]) -> MatchRule | None:
        if not values or not values[0]:
            return None
        style, points, race_end, length, rounds_end, quinte_end = values
        if style == _QUINTE:
            return MatchRule(quinte=True, wimbledon=quinte_end == "wimbledon")
        game, best_of = style.split(":")
        if game == "race":
            return MatchRule(points or 0, int(best_of), wimbledon=race_end == "wimbledon")
        return MatchRule(
            best_of=int(best_of),
            rounds=length or 0,
            shootout=rounds_end == "shootout",
            wimbledon=rounds_end == "wimbledon",
        )


def is_set(field: forms.BoundField) -> bool:
    """Whether a `MatchRuleField` shows a rule of its own. Once sent, its value is a list of parts."""
    value = field.value()
    return bool(value[0] if isinstance(value, list) else value)
