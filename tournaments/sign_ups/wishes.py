"""What someone asks for on the form or through the API, and whether it makes sense."""

import re
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from tournaments.entries.typed_names import check_one_person, check_two_people
from tournaments.errors import Refusal
from tournaments.models import Question
from tournaments.names import fold, tidy
from tournaments.partners import means_no_partner
from tournaments.sign_ups.offers import Offer

MOST_PLAYERS = 12
#: What a person, an applicant and a player all have.
DESCRIPTION = ("name", "town", "club", "hidden")
_LINK = re.compile(r"://|\bwww\.|@", re.IGNORECASE)


@dataclass(frozen=True)
class Person:
    name: str
    town: str = ""
    club: str = ""
    hidden: bool = False
    #: By the event's id, the partner's name. It is empty for singles, and for "find me one".
    events: dict[int, str] = field(default_factory=dict)
    #: By the question's id.
    answers: dict[int, str] = field(default_factory=dict)
    #: The applicant's, when a sign-up is changed.
    id: int | None = None


@dataclass(frozen=True)
class Wishes:
    people: list[Person]
    email: str = ""
    phone: str = ""
    contact_name: str = ""


def checked(wishes: Wishes, offer: Offer) -> Wishes:
    """The same wishes, tidied."""
    if not 1 <= len(wishes.people) <= MOST_PLAYERS:
        raise Refusal(_("One sign-up takes from 1 to %(most)d players.") % {"most": MOST_PLAYERS})
    people = [_checked_person(person, offer) for person in wishes.people]
    names = [fold(person.name) for person in people]
    if twice := next((person for person in people if names.count(fold(person.name)) > 1), None):
        message = _("%(name)s is here twice. If they are two people, add an initial or “Junior”.")
        raise Refusal(message % {"name": twice.name}, field="name")
    return replace(wishes, people=people, contact_name=tidy(wishes.contact_name), phone=tidy(wishes.phone))


def check_name(name: str, field: str = "name") -> None:
    # Robots fill in forms to get a link shown or mailed.
    if _LINK.search(name) or not any(letter.isalpha() for letter in name):
        raise Refusal(_("“%(name)s” does not look like a person’s name.") % {"name": name}, field=field)
    check_one_person(name, field)


def _checked_person(person: Person, offer: Offer) -> Person:
    name, events = tidy(person.name), {}
    check_name(name)
    for event_id, typed in person.events.items():
        if event_id not in offer.events:
            raise Refusal(
                _("This tournament has no event with the id %(id)d.") % {"id": event_id}, field="events"
            )
        event = offer.events[event_id].event
        events[event_id] = partner = "" if means_no_partner(typed) else tidy(typed)
        if partner and not event.is_doubles:
            message = _("%(event)s is a singles event, so an entry has one player.")
            raise Refusal(message % {"event": event}, field="events")
        if partner:
            check_name(partner, "events")
        check_two_people(name, partner, "events")
    answers = {pk: tidy(text) for pk, text in person.answers.items()}
    if unknown := answers.keys() - {question.pk for question in offer.questions}:
        raise Refusal(
            _("This form has no question with the id %(id)d.") % {"id": min(unknown)}, field="answers"
        )
    return replace(
        person, name=name, town=tidy(person.town), club=tidy(person.club), events=events, answers=answers
    )


def check_answer(question: Question, text: str) -> None:
    allowed = {Question.Kind.TICK.value: [Question.TICKED], Question.Kind.CHOICE.value: question.options}
    if not text and question.required:
        raise Refusal(_("“%(question)s” needs an answer.") % {"question": question}, field="answers")
    if text and text not in allowed.get(question.kind, [text]):
        message = _("Answer “%(question)s” with one of: %(options)s.")
        details = {"question": question, "options": ", ".join(allowed[question.kind])}
        raise Refusal(message % details, field="answers")
