"""The forms of an organisation's past results."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from seeding.ratings.engine.history import PastEvent
from seeding.ratings.services.history import LONGEST_CLASS
from seeding.ratings.services.nca_files import joined
from tournaments.forms.widgets import DatePicker
from tournaments.likeness import name_key
from tournaments.models import Event, Organisation, Player
from tournaments.sheets import SheetError, Source
from tournaments.sheets.source import MAX_BYTES, MEGABYTE


class PastEventForm(forms.Form):
    """The event that a plain list of names and places is about."""

    name = forms.CharField(label=_("Name of the event"), max_length=150, help_text=_("Such as Belleville."))
    date = forms.DateField(label=_("Date"), widget=DatePicker())
    event_class = forms.CharField(
        label=_("Class"),
        max_length=LONGEST_CLASS,
        required=False,
        widget=forms.TextInput({"list": "classes"}),
        help_text=_("Only tier criteria need it."),
    )
    division = forms.ChoiceField(label=_("Division"), choices=Event.Division)
    category = forms.ChoiceField(label=_("Singles or doubles"), choices=Event.Category)
    field_size = forms.IntegerField(
        label=_("How many took part"),
        required=False,
        min_value=2,
        max_value=100_000,
        help_text=_("If the list has only the best of them."),
    )

    def past_event(self) -> PastEvent:
        return PastEvent(results=(), **self.cleaned_data)


class PlayerChoice(forms.ModelChoiceField[Player]):
    def label_from_instance(self, player: Player) -> str:
        return f"{player.name}, {player.town}" if player.town else player.name


class LinkNameForm(forms.Form):
    """For a name that no likeness would suggest, such as a former surname."""

    player = PlayerChoice(None, label=_("Player"))
    past_name = forms.CharField(
        label=_("Their name in past results"), widget=forms.TextInput({"list": "past-names"})
    )

    def __init__(self, data: Any, *, organisation: Organisation, history: Iterable[PastEvent]) -> None:
        super().__init__(data)
        self.fields["player"] = PlayerChoice(organisation.players.all(), label=_("Player"))
        self.past_names = {name_key(name): name for event in history for name in event.players}

    def clean_past_name(self) -> str:
        if (key := name_key(self.cleaned_data["past_name"])) not in self.past_names:
            raise forms.ValidationError(_("No imported result has that name. Pick one from the list."))
        return self.past_names[key]


class NcaFilesForm(forms.Form):
    tournaments = forms.FileField(label="tournaments.json", widget=forms.FileInput({"accept": ".json"}))
    event_points = forms.FileField(label="event_points.json", widget=forms.FileInput({"accept": ".json"}))

    def clean(self) -> dict[str, Any]:
        files = list(self.cleaned_data.values())
        if sum(each.size for each in files) > MAX_BYTES:
            raise forms.ValidationError(_("The limit is %(size)d MB.") % {"size": MAX_BYTES // MEGABYTE})
        try:
            return {"text": joined("", *(Source(each.name, each.read()) for each in files)).content}
        except SheetError as error:
            raise forms.ValidationError(str(error)) from None
