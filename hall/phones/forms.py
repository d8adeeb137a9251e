from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.engine.scores import Score
from scoring.services.games import rules_for
from scoring.services.own_games import OwnGame


def _figure() -> forms.NumberInput:
    return forms.NumberInput({"inputmode": "numeric"})


class OwnScoreForm(forms.Form):
    """A game's totals, as one of its sides gives them. The service decides whether they are possible."""

    points = forms.IntegerField(label=_("Your points"), min_value=0, widget=_figure())
    twenties = forms.IntegerField(label=_("Your 20s"), min_value=0, widget=_figure())
    points_against = forms.IntegerField(label=_("Their points"), min_value=0, widget=_figure())
    twenties_against = forms.IntegerField(label=_("Their 20s"), min_value=0, widget=_figure())
    # A score as its reporter sees it has their side first.
    shootout = forms.ChoiceField(
        label=_("If it was level, who won the shootout?"),
        choices=[("", _("There was none")), ("a", _("You")), ("b", _("They did"))],
        required=False,
    )

    def __init__(self, data: Any, *, own: OwnGame) -> None:
        super().__init__(data, initial=_initial(own.my_score or own.result))
        if rules_for(own.game).shootout_after is None:
            del self.fields["shootout"]

    @property
    def score(self) -> Score:
        data = self.cleaned_data
        points, twenties = (
            (data["points"], data["points_against"]),
            (data["twenties"], data["twenties_against"]),
        )
        return Score(points, twenties, shootout=data.get("shootout", ""))


def _initial(score: Score | None) -> dict[str, Any]:
    if score is None:
        return {}
    names = "points", "points_against", "twenties", "twenties_against", "shootout"
    return dict(zip(names, (*score.points, *score.twenties, score.shootout), strict=True))
