from django import forms
from django.utils.translation import gettext_lazy as _


class AddressForm(forms.Form):
    address = forms.CharField(
        label=_("The address in the hall"),
        help_text=_(
            "Such as 192.168.1.20. At home, type the one that the hall’s router will give this computer."
        ),
        max_length=150,
        required=False,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "off", "spellcheck": "false"}),
    )
