"""Entering, editing and substituting."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.entries.typed_names import check_one_person, typed_team
from tournaments.forms.edits import EditForm
from tournaments.forms.rendering import refusals_on
from tournaments.models import Entrant, Event, Player
from tournaments.names import fold, tidy
from tournaments.sheets.entries import HIGHEST_TIER, split_groups

NEW_PLAYER = "new"


class PlayerForm(EditForm, forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["name", "town", "club", "email", "phone", "hidden"]

    def clean_name(self) -> str:
        return tidy(self.cleaned_data["name"])


class PersonForm(forms.Form):
    """A name with type-ahead. `known` holds the suggestion that was chosen, if one was.

    A known `player` has the town that was typed, which `keep_new_towns` saves.
    """

    name = forms.CharField(
        max_length=120, widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"})
    )
    known = forms.CharField(required=False, widget=forms.HiddenInput)
    town = forms.CharField(label=_("Town"), max_length=120, required=False)

    #: Whether to ask about a known name with another town. Otherwise it is a namesake's.
    asks = True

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
        fitting = fitting or [each for each in namesakes if not each.town]
        if len(fitting) > 1:
            self.add_error("name", gettext("Several players have this name. Choose one from the list."))
        elif fitting:
            self.player = fitting[0]
            if town and fold(town) != fold(self.player.town):
                self.player.town = town
        elif namesakes and self.asks:
            message = gettext(
                "%(name)s is on record from %(town)s. If they have moved, choose them from the list. "
                "If not, choose “someone new”."
            )
            self.add_error("name", message % {"name": namesakes[0], "town": namesakes[0].town})
        else:
            with refusals_on(self):
                check_one_person(name)
                self.player = Player(name=name, town=town)


def team_forms(data: QueryDict | None, event: Event) -> list[PersonForm]:
    if data and event.is_doubles:
        data = data.copy()
        names = typed_team(data.get("player-name", ""), data.get("partner-name", ""))
        for prefix, name in zip(("player", "partner"), names, strict=True):
            # A name that was chosen from the list is a name, whatever it looks like.
            if not (data.get(f"{prefix}-known", "").isdecimal() and data.get(f"{prefix}-name")):
                data[f"{prefix}-name"] = name
    people = [PersonForm(data, event, prefix="player", label=gettext("Player"))]
    if event.is_doubles:
        people.append(PersonForm(data, event, prefix="partner", label=gettext("Partner"), required=False))
    return people


class NewEntryForm(forms.Form):
    paid = forms.BooleanField(label=_("Paid"), required=False)
    waitlisted = forms.BooleanField(label=_("On the waiting list"), required=False)

    def entrant_fields(self) -> dict[str, Any]:
        status = Entrant.Status.WAITLISTED if self.cleaned_data["waitlisted"] else Entrant.Status.CONFIRMED
        return {"paid": self.cleaned_data["paid"], "status": status}


class EntrantForm(EditForm, forms.ModelForm[Entrant]):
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
        fields = ["number", "team_name", "status", "rating", "tier", "pool", "paid", "note"]
        widgets = {"note": forms.Textarea({"rows": 2})}
        help_texts = {
            "note": _("Only organisers see it."),
            "rating": _("Higher is stronger."),
            "pool": _("Only for a draw made at the door."),
        }

    def __init__(self, data: Any, instance: Entrant, *, in_play: bool) -> None:
        super().__init__(data, instance=instance, initial={"groups": ", ".join(instance.prize_groups)})
        if not instance.event.is_doubles:
            del self.fields["team_name"]
        if in_play:
            del self.fields["status"]

    def entrant_fields(self) -> dict[str, Any]:
        fields = self.changes
        if "groups" in fields:
            fields["prize_groups"] = list(split_groups(fields.pop("groups")))
        return fields
