from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from exchange.cards.importing import USUAL_TIEBREAKS
from tournaments.forms.widgets import DatePicker


class ArchiveForm(forms.Form):
    file = forms.FileField(label=_("Archive"), help_text=_("A file that ends in “.twenties”."))


class CardsForm(forms.Form):
    """What the cards do not say."""

    tournament = forms.CharField(label=_("Tournament"), max_length=150)
    date = forms.DateField(label=_("Date"), widget=DatePicker())
    tiebreaks = forms.ChoiceField(
        label=_("Those level on points are ranked by"),
        choices=[
            (",".join(USUAL_TIEBREAKS), _("Head to head, then 20s")),
            ("points,twenties", _("20s")),
            ("points,twenties,head_to_head", _("20s, then head to head")),
        ],
    )

    def __init__(self, *args: Any, ask_heading: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        if not ask_heading:
            del self.fields["tournament"], self.fields["date"]
