from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy as _

from api.models import Token
from tournaments.access import tournaments_of
from tournaments.models import Tournament


class TournamentChoice(forms.ModelChoiceField[Tournament]):
    def label_from_instance(self, obj: Tournament) -> str:
        # A tournament often keeps its name from year to year.
        return f"{obj.name}, {obj.date.isoformat()}"


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name", "tournament", "role"]
        help_texts = {
            "name": _("Such as “Stream overlay”. The log shows it beside your name."),
            "role": _("A token can never do more than you can."),
        }

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.fields["tournament"] = TournamentChoice(
            tournaments_of(user), label=_("Tournament"), required=False, empty_label=_("All of mine")
        )
