"""Confirming a draw, and the end of an event."""

from django import forms
from django.utils.translation import gettext_lazy as _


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


class FinishForm(ReasonForm):
    share_places = forms.BooleanField(required=False)
