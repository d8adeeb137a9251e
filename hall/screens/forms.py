from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from hall.models import Panel, Screen
from tournaments.forms.edits import EditForm
from tournaments.models import Event


class ScreenForm(EditForm, forms.ModelForm[Screen]):
    panels = forms.MultipleChoiceField(
        label=_("Show, in turn"), choices=Panel.choices, required=False, widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = Screen
        fields = ["panels", "event", "seconds", "name"]

    def __init__(self, data: Any = None, *, instance: Screen) -> None:
        super().__init__(data, instance=instance, prefix=f"screen-{instance.pk}")
        events = cast("forms.ModelChoiceField[Event]", self.fields["event"])
        events.queryset, events.empty_label = instance.tournament.events.all(), _("All in play")
