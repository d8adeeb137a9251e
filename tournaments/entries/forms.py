"""Entering, editing and substituting."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.models import Entrant, Event, Player
from tournaments.names import fold, tidy
from tournaments.sheets.entries import HIGHEST_TIER, split_groups

NEW_PLAYER = "new"


class PlayerForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["name", "town", "club", "email", "phone", "hidden"]

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])


class PersonForm(forms.Form):
    """A name with type-ahead. `known` holds the suggestion that was chosen, if one was."""

    name = forms.CharField(
        max_length=120, widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"})
    )
    known = forms.CharField(required=False, widget=forms.HiddenInput)
    town = forms.CharField(label=_("Town"), max_length=120, required=False)

    def __init__(self, data: Any, event: Event, *, prefix: str, label: str, required: bool = True) -> None:
        super().__init__(data, prefix=prefix)
        self.players = event.tournament.organisation.players.all()
        self.fields["name"].label, self.fields["name"].required = label, required
        self.player: Player | None = None

    def clean(self) -> None:
        name, known, town = (tidy(self.cleaned_data.get(key, "")) for key in ("name", "known", "town"))
        if not name:
            return
        namesakes = [each for each in self.players if fold(each.name) == fold(name) and known != NEW_PLAYER]
        chosen = [each for each in namesakes if str(each.pk) == known]
        fitting = chosen or [each for each in namesakes if not town or fold(each.town) == fold(town)]
        # As in an import, only a town that differs makes a namesake.
        fitting = fitting or [each for each in namesakes if not each.town]
        if len(fitting) > 1:
            self.add_error("name", gettext("Several players have this name. Choose one from the list."))
        else:
            self.player = fitting[0] if fitting else Player(name=name, town=town)


class NewEntryForm(forms.Form):
    paid = forms.BooleanField(label=_("Paid"), required=False)
    waitlisted = forms.BooleanField(label=_("On the waiting list"), required=False)

    def entrant_fields(self) -> dict[str, Any]:
        status = Entrant.Status.WAITLISTED if self.cleaned_data["waitlisted"] else Entrant.Status.CONFIRMED
        return {"paid": self.cleaned_data["paid"], "status": status}


class EntrantForm(forms.ModelForm[Entrant]):
    groups = forms.CharField(
        label=_("Prize groups"),
        required=False,
        max_length=200,
        help_text=_("With commas between, such as: Women, Juniors"),
    )
    tier = forms.TypedChoiceField(
        label=_("Tier"),
        required=False,
        coerce=int,
        empty_value=None,
        choices=[("", _("Automatic")), *((n, n) for n in range(1, HIGHEST_TIER + 1)), (0, _("Unseeded"))],
    )

    class Meta:
        model = Entrant
        fields = ["number", "team_name", "status", "rating", "tier", "paid", "note"]
        widgets = {"note": forms.Textarea({"rows": 2})}
        help_texts = {"note": _("Only organisers see it."), "rating": _("Higher is stronger.")}

    def __init__(self, data: Any, instance: Entrant, *, in_play: bool) -> None:
        super().__init__(data, instance=instance, initial={"groups": ", ".join(instance.prize_groups)})
        if not instance.event.is_doubles:
            del self.fields["team_name"]
        if in_play:
            del self.fields["status"]

    def entrant_fields(self) -> dict[str, Any]:
        fields = dict(self.cleaned_data)
        groups = list(split_groups(fields.pop("groups")))
        return {**fields, "prize_groups": groups}
