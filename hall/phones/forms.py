from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.engine.scores import Score


def _figure() -> forms.NumberInput:
    return forms.NumberInput({"inputmode": "numeric"})


class OwnScoreForm(forms.Form):
    """A game's totals, as one of its sides gives them. The service decides whether they are possible."""

    points = forms.IntegerField(label=_("Your points"), min_value=0, widget=_figure())
    twenties = forms.IntegerField(label=_("Your 20s"), min_value=0, widget=_figure())
    points_against = forms.IntegerField(label=_("Their points"), min_value=0, widget=_figure())
    twenties_against = forms.IntegerField(label=_("Their 20s"), min_value=0, widget=_figure())

    @property
    def score(self) -> Score:
        data = self.cleaned_data
        return Score((data["points"], data["points_against"]), (data["twenties"], data["twenties_against"]))
