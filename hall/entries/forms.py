from django import forms
from django.utils.translation import gettext_lazy as _

from hall.paper.forms import PrintOptions


class LetterForm(forms.Form):
    to = forms.ChoiceField(
        label=_("To"),
        choices=[
            ("confirmed", _("Those who have a place")),
            ("unpaid", _("Those who have a place and have not paid")),
            ("alone", _("Those who need a partner")),
            ("waitlisted", _("The waiting list")),
        ],
    )
    subject = forms.CharField(label=_("Subject"), max_length=150)
    text = forms.CharField(
        label=_("Message"),
        max_length=10_000,
        widget=forms.Textarea({"rows": 8}),
        help_text=_("Each gets an email of their own, which ends with their own links."),
    )


class BadgeOptions(PrintOptions):
    since = forms.IntegerField(
        label=_("Only from entrant number"), min_value=1, max_value=99_999, required=False
    )
    again = forms.BooleanField(label=_("Also those who have one from an earlier event"), required=False)
