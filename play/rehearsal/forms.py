"""Making a practice copy."""

from django import forms
from django.utils.translation import gettext_lazy as _

from play.rehearsal.practice import MOST_ENTRANTS


class RehearsalForm(forms.Form):
    entrants = forms.IntegerField(
        label=_("Entrants"),
        min_value=2,
        max_value=MOST_ENTRANTS,
        help_text=_("Your own entrants come first. Invented ones make up the number."),
    )
