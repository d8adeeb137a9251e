from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.models import Tournament


class AnnouncementForm(forms.Form):
    announcement = forms.CharField(
        label=_("What do you want to tell the hall?"),
        help_text=_("It appears at the top of every player’s page at once, until you take it down."),
        max_length=Tournament._meta.get_field("announcement").max_length,
        widget=forms.Textarea(attrs={"rows": 3}),
    )
