"""The form that players fill in: one part for how to reach them, and one for each player."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Refusal
from tournaments.forms.edits import EditForm
from tournaments.forms.values import whole_number, whole_numbers
from tournaments.models import Question
from tournaments.partners import means_no_partner
from tournaments.sign_ups.offers import Offer, OfferedEvent
from tournaments.sign_ups.wishes import DESCRIPTION, MOST_PLAYERS, Person, Wishes, check_name


class ContactForm(EditForm, forms.Form):
    email = forms.EmailField(
        label=_("Email"), max_length=254, widget=forms.EmailInput({"autocomplete": "email"})
    )
    phone = forms.CharField(
        label=_("Phone (optional)"),
        max_length=40,
        required=False,
        widget=forms.TelInput({"autocomplete": "tel"}),
    )
    contact_name = forms.CharField(
        label=_("Your own name, if you are not playing"),
        max_length=120,
        required=False,
        help_text=_("For a parent or a club’s secretary."),
    )
    # People never see this field, and robots fill in every one.
    homepage = forms.CharField(
        label=_("Leave this empty"), required=False, widget=forms.TextInput({"autocomplete": "off"})
    )

    def clean(self) -> None:
        if self.cleaned_data.pop("homepage", ""):
            raise forms.ValidationError(
                gettext("That looked like a robot’s work. Reload the page and try again.")
            )


@dataclass(frozen=True)
class EventFields:
    offered: OfferedEvent
    tick: forms.BoundField
    partner: forms.BoundField | None
    find_one: forms.BoundField | None


class PlayerPart(EditForm, forms.Form):
    name = forms.CharField(label=_("Player’s full name"), max_length=120)
    town = forms.CharField(label=_("Town (optional)"), max_length=120, required=False)
    club = forms.CharField(label=_("Club (optional)"), max_length=120, required=False)
    hidden = forms.BooleanField(label=_("Keep this name off public lists and results"), required=False)

    def __init__(
        self, data: Any, offer: Offer, person: Person | None, *, prefix: str, optional: bool
    ) -> None:
        super().__init__(data, prefix=prefix, use_required_attribute=not optional)
        self.person, self.optional = person, optional
        held = person.events if person else {}
        # An event that was ticked and has closed since stays, so that it is refused and not dropped.
        self._offered = [
            each
            for pk, each in offer.events.items()
            if each.is_open or pk in held or self.add_prefix(f"event{pk}") in self.data
        ]
        self._questions = offer.questions
        if person:
            self.initial = {name: getattr(person, name) for name in self.fields}
        for each in self._offered:
            self._add_event(each, held)
        for question in self._questions:
            self._add_question(question)

    def _add_event(self, offered: OfferedEvent, held: dict[int, str]) -> None:
        event = offered.event
        is_obvious = self.person is None and len(self._offered) == 1
        self.fields[f"event{event.pk}"] = forms.BooleanField(
            label=event.name, required=False, initial=event.pk in held or is_obvious
        )
        if event.is_doubles:
            self.fields[f"partner{event.pk}"] = forms.CharField(
                label=_("Partner’s full name"),
                max_length=120,
                required=False,
                initial=held.get(event.pk, ""),
                help_text=_("This enters you both."),
            )
            self.fields[f"find{event.pk}"] = forms.BooleanField(
                label=_("Find me a partner"), required=False, initial=held.get(event.pk) == ""
            )

    def _add_question(self, question: Question) -> None:
        answer = self.person.answers.get(question.pk, "") if self.person else ""
        # A question that was added later does not hold up a change to something else.
        required = question.required and (self.person is None or bool(answer))
        common: dict[str, Any] = {"label": question.text, "required": required}
        field: forms.Field
        if question.kind == Question.Kind.TICK:
            field = forms.BooleanField(initial=bool(answer), **common)
        elif question.kind == Question.Kind.CHOICE:
            options = dict.fromkeys(["", *question.options, answer])
            field = forms.ChoiceField(choices=[(each, each) for each in options], initial=answer, **common)
        else:
            field = forms.CharField(max_length=500, initial=answer, **common)
        self.fields[f"question{question.pk}"] = field

    @property
    def is_new(self) -> bool:
        return self.person is None

    @property
    def is_unused(self) -> bool:
        """An added player whose name is left empty is no player."""
        return self.optional and not self.data.get(self.add_prefix("name"), "").strip()

    def event_fields(self) -> Iterator[EventFields]:
        for each in self._offered:
            pk = each.event.pk
            partner, find = (
                self[f"{key}{pk}"] if each.event.is_doubles else None for key in ("partner", "find")
            )
            yield EventFields(each, self[f"event{pk}"], partner, find)

    def question_fields(self) -> list[forms.BoundField]:
        return [self[f"question{question.pk}"] for question in self._questions]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        try:
            check_name(name)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return name

    def _partner(self, pk: int) -> str:
        name: str = self.cleaned_data.get(f"partner{pk}", "")
        # Ticking the box gives up the partner who was there, and typing a name overrides the tick.
        gave_up = self.cleaned_data.get(f"find{pk}") and name == self.fields[f"partner{pk}"].initial
        return "" if gave_up or means_no_partner(name) else name

    def as_person(self) -> Person:
        data = self.cleaned_data
        answers = {question.pk: data[f"question{question.pk}"] or "" for question in self._questions}
        return Person(
            **{name: data[name] for name in DESCRIPTION},
            events={
                each.event.pk: self._partner(each.event.pk)
                for each in self._offered
                if data[f"event{each.event.pk}"]
            },
            answers={pk: Question.TICKED if answer is True else answer for pk, answer in answers.items()},
            id=self.person.id if self.person else None,
        )


class SignUpForm:
    """All the parts together. `standing` is the sign-up that is being changed, if one is."""

    def __init__(self, data: QueryDict | None, offer: Offer, standing: Wishes | None = None) -> None:
        self.is_adding = data is not None and "add" in data
        self.contact = ContactForm(data, initial=vars(standing) if standing else None)
        if offer.at_door or (standing and not standing.email):
            self.contact.fields["email"].required = False
            self.contact.fields["email"].label = _("Email (optional)")
        known = standing.people if standing else []
        shown = whole_numbers(data, "shown") if data else []
        self.parts = [
            PlayerPart(data if each.id in shown else None, offer, each, prefix=f"id{each.id}", optional=False)
            for each in known
        ]
        added = (whole_number(data, "added") or 0) if data else 0
        sent = max(added, 0 if known else 1)
        self.added = min(sent + self.is_adding, MOST_PLAYERS - len(known))
        self.parts += [
            PlayerPart(data if n < sent else None, offer, None, prefix=f"new{n}", optional=bool(known or n))
            for n in range(self.added)
        ]
        self.has_room = len(self.parts) < MOST_PLAYERS and not offer.why_closed
        if self.is_adding:
            self.parts[-1].fields["name"].widget.attrs["autofocus"] = True
        # Nothing is wrong yet with a form that is still being filled in.
        for form in (
            [self.contact, *self.parts] if self.is_adding else filter(lambda p: p.is_unused, self.parts)
        ):
            form.errors.clear()

    def wishes(self) -> Wishes | None:
        """None unless the form was sent, and is in order."""
        sent = [part for part in self.parts if part.is_bound and not part.is_unused]
        if self.is_adding or not all([self.contact.is_valid(), *(part.is_valid() for part in sent)]):
            return None
        # A player who was added from another page meanwhile stays as they are.
        people = [part.as_person() if part in sent else part.person for part in self.parts]
        return Wishes([person for person in people if person], **self.contact.cleaned_data)


class LostLinkForm(forms.Form):
    email = forms.EmailField(label=_("The email address that you signed up with"), max_length=254)
