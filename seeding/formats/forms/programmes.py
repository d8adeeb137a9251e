"""Starting a tournament or an event from a preset."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from seeding.formats.engine.presets import PRESETS
from seeding.formats.engine.programmes import PROGRAMMES
from seeding.formats.services.programmes import USUAL_TABLE_COUNT
from tournaments.forms.tournaments import EventForm, TournamentForm


class NewTournamentForm(TournamentForm):
    programme = forms.ChoiceField(choices=[(key, key) for key in PROGRAMMES], initial=next(iter(PROGRAMMES)))

    class Meta(TournamentForm.Meta):
        fields = ["name", "date", "venue", "time_zone"]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["name"].widget.attrs["autofocus"] = True
        self.fields["time_zone"].widget.attrs["data-local-zone"] = not self.is_bound


class NewEventForm(EventForm):
    preset = forms.ChoiceField(choices=[(key, key) for key in PRESETS], initial=next(iter(PRESETS)))
    games = forms.IntegerField(label=_("Games in the first stage"), min_value=1, max_value=99, required=False)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.initial["first_table"] = None
        suggestions = {
            "name": _("Named after the division, if left empty"),
            "games": _("As in the format"),
            "first_table": _("The first that is free"),
            "last_table": _("Enough for %(count)d tables") % {"count": USUAL_TABLE_COUNT},
        }
        for name, suggestion in suggestions.items():
            self.fields[name].required = False
            self.fields[name].widget.attrs["placeholder"] = suggestion
