from django import forms
from django.utils.translation import gettext_lazy as _


class ErasureForm(forms.Form):
    spellings = forms.CharField(
        label=_("Other names or spellings to erase"),
        required=False,
        max_length=1000,
        widget=forms.Textarea({"rows": 2}),
        help_text=_(
            "One a line. The log keeps a name as it was then, so add any that has been corrected since."
        ),
    )
    understood = forms.BooleanField(label=_("I understand that this cannot be undone"))
