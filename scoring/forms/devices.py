from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.models import Device
from tournaments.forms.edits import EditForm


class DeviceForm(EditForm, forms.ModelForm[Device]):
    class Meta:
        model = Device
        fields = ["name", "first_table", "last_table", "may_correct"]
        help_texts = {
            "may_correct": _("Otherwise a different score is kept as a dispute for you to rule on.")
        }


class JoinForm(forms.Form):
    code = forms.CharField(
        label=_("Code"),
        max_length=30,
        help_text=_("Eight letters and figures, from the organiser’s Tablets page."),
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false", "autofocus": True}
        ),
    )
