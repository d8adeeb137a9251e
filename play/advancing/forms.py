"""Confirming a draw, and the end of an event."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from seeding.rotation.forms import typed_groups
from tournaments.models import Stage


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason for going on without these results"),
        max_length=300,
        required=False,
        help_text=_("It is written in the log. The results can still be entered later."),
    )


class ConfirmForm(ReasonForm):
    fingerprint = forms.CharField(max_length=64, required=False)
    keep_scores = forms.BooleanField(required=False)


class ApartForm(forms.Form):
    clubs_apart = forms.BooleanField(label=_("Keep members of one club apart"), required=False)
    apart = forms.CharField(
        label=_("Keep these people apart"),
        required=False,
        max_length=2000,
        widget=forms.Textarea(attrs={"rows": 2, "placeholder": "Ann Lee, Tom Lee, 41"}),
        help_text=_("One group a line, by name or number."),
    )

    def __init__(self, data: Any, *, stage: Stage) -> None:
        super().__init__(data)
        self.stage = stage

    def clean_apart(self) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, typed_groups(self.stage, self.cleaned_data["apart"])))


class FinishForm(ReasonForm):
    share_places = forms.BooleanField(required=False)
