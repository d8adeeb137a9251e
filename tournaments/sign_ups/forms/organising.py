"""Setting the form up."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.edits import EditForm
from tournaments.models import EntryTerms, Event, Question


def _moment() -> forms.DateTimeInput:
    return forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")


class TermsForm(EditForm, forms.ModelForm[EntryTerms]):
    class Meta:
        model = EntryTerms
        fields = ["opens_at", "closes_at", "welcome", "currency", "how_to_pay", "contact_email"]
        widgets = {
            "opens_at": _moment(),
            "closes_at": _moment(),
            "welcome": forms.Textarea({"rows": 3}),
            "how_to_pay": forms.Textarea({"rows": 2}),
        }
        help_texts = {
            "opens_at": _("Left empty, at once."),
            "closes_at": _("Left empty, when each event’s draw is published."),
            "currency": _("Such as $, € or HUF."),
            "how_to_pay": _("Twenties takes no payments. Tick people as paid under each event’s Entrants."),
            "contact_email": _("Shown on the form. Replies to email go here."),
        }


class EventTermsForm(EditForm, forms.ModelForm[Event]):
    class Meta:
        model = Event
        fields = ["entries_open", "capacity", "fee"]

    def __init__(self, data: Any, instance: Event) -> None:
        super().__init__(data, instance=instance, prefix=f"event{instance.pk}")
        self.fields["capacity"].label = _("Places for teams") if instance.is_doubles else _("Places")
        self.fields["capacity"].widget.attrs |= {"placeholder": _("No limit"), "min": 1}
        self.fields["fee"].widget.attrs["placeholder"] = _("Free")


class Lines(forms.CharField):
    """A list, with one item on each line."""

    widget = forms.Textarea({"rows": 4})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> str | None:
        return super().to_python(self.prepare_value(value))

    def clean(self, value: Any) -> list[str]:
        text: str = super().clean(value)
        return text.splitlines()


class QuestionForm(EditForm, forms.ModelForm[Question]):
    options = Lines(label=_("Choices"), required=False, help_text=_("For “one of a list”, one on each line."))

    class Meta:
        model = Question
        fields = ["text", "kind", "options", "required"]
