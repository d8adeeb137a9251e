"""The format editor's fields, besides those of its stages."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from seeding.formats.engine.formats import MOST_STAGES
from seeding.formats.services.files import read_house_rules
from tournaments.errors import Refusal
from tournaments.forms.widgets import DatePicker


class EditorForm(forms.Form):
    # How many stages were drawn when the page was opened. They come before those being edited.
    drawn = forms.IntegerField(min_value=0, max_value=MOST_STAGES, widget=forms.HiddenInput)
    entrants = forms.IntegerField(label=_("Entrants"), min_value=2, max_value=5000, required=False)
    start_from = forms.CharField(required=False)
    keep_as = forms.CharField(label=_("Name for this format"), max_length=80, required=False)
    file = forms.FileField(
        label=_("Format file"), required=False, widget=forms.FileInput({"accept": ".json,.txt"})
    )
    # Those of a file that was loaded, which are saved with the stages. It is the value of a tick box.
    house_rules = forms.CharField(required=False)

    def clean_house_rules(self) -> dict[str, Any]:
        try:
            return read_house_rules(self.cleaned_data["house_rules"] or "{}")
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class CopyForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=150)
    date = forms.DateField(label=_("Date"), widget=DatePicker())
