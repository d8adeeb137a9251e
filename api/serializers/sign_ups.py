from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.serializers.base import Shape, whole
from tournaments.models import Entrant, EntryTerms, Question, SignUp
from tournaments.services.validation import check_year
from tournaments.sign_ups.places import Place, amount_due
from tournaments.sign_ups.wishes import DESCRIPTION, MOST_PLAYERS, Person, Wishes

_MOST_EVENTS = 100


def _optional(max_length: int, help_text: str | None = None) -> serializers.CharField:
    return serializers.CharField(max_length=max_length, default="", allow_blank=True, help_text=help_text)


def _money(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(12, 2, **options)


class WantedEventSerializer(Shape):
    event = whole()
    partner = _optional(120, "A name, for doubles. Without one, they are looking for a partner.")


class AnswerSerializer(Shape):
    question = whole()
    text = serializers.CharField(
        max_length=500, allow_blank=True, help_text="“yes” for a box that is ticked."
    )


class WantingPersonSerializer(Shape):
    id = whole(required=False, help_text="When a sign-up is changed, who this is. Without it, someone new.")
    name = serializers.CharField(max_length=120)
    town = _optional(120)
    club = _optional(120)
    hidden = serializers.BooleanField(default=False)
    events = serializers.ListField(child=WantedEventSerializer(), max_length=_MOST_EVENTS)
    answers = serializers.ListField(child=AnswerSerializer(), max_length=_MOST_EVENTS, default=list)

    def validate_events(self, events: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if len({each["event"] for each in events}) < len(events):
            raise serializers.ValidationError(_("An event is listed twice."))
        return events


class WishesSerializer(WantingPersonSerializer):
    """The first player, with any `others` whom the same person signs up."""

    email = serializers.EmailField(
        max_length=254, default="", allow_blank=True, help_text="Needed, except at the door."
    )
    phone = _optional(40)
    contact_name = _optional(120, "Whoever signs the players up, such as a parent.")
    others = serializers.ListField(child=WantingPersonSerializer(), max_length=MOST_PLAYERS - 1, default=list)


def wishes_in(given: dict[str, Any]) -> Wishes:
    people = [
        Person(
            **{name: each[name] for name in DESCRIPTION},
            events={wanted["event"]: wanted["partner"] for wanted in each["events"]},
            answers={answer["question"]: answer["text"] for answer in each["answers"]},
            id=each.get("id"),
        )
        for each in (given, *given["others"])
    ]
    return Wishes(people, given["email"], given["phone"], given["contact_name"])


class PlaceSerializer(Shape):
    event = serializers.IntegerField(source="event.pk")
    status = serializers.ChoiceField(Entrant.Status.choices)
    position = serializers.IntegerField(allow_null=True, help_text="On the waiting list, from 1.")
    partner = serializers.CharField(allow_blank=True)


class ApplicantSerializer(Shape):
    id = serializers.IntegerField(allow_null=True)
    name = serializers.CharField(allow_blank=True)
    town = serializers.CharField(allow_blank=True)
    club = serializers.CharField(allow_blank=True)
    hidden = serializers.BooleanField()
    events = PlaceSerializer(many=True)
    answers = AnswerSerializer(many=True)


class SignUpSerializer(ApplicantSerializer):
    secret = serializers.CharField(help_text="Whoever has it can change the sign-up.")
    link = serializers.CharField(help_text="The path of its private page.")
    made_at = serializers.DateTimeField()
    email = serializers.CharField(allow_blank=True)
    phone = serializers.CharField(allow_blank=True)
    contact_name = serializers.CharField(allow_blank=True)
    others = ApplicantSerializer(many=True)
    to_pay = _money()


def described(sign_up: SignUp, places: list[Place]) -> dict[str, Any]:
    """What `SignUpSerializer` shows."""
    first, *others = [
        {
            **vars(each),
            "events": [place for place in places if place.applicant == each],
            "answers": [{"question": one.question_id, "text": one.text} for one in each.answers.all()],
        }
        for each in sign_up.own_applicants
    ] or [{"id": None, "name": "", "town": "", "club": "", "hidden": False, "events": [], "answers": []}]
    return {
        **vars(sign_up),
        **first,
        "others": others,
        "link": sign_up.get_absolute_url(),
        "to_pay": amount_due(places),
    }


class EntryTermsSerializer(serializers.ModelSerializer[EntryTerms]):
    opens_at = serializers.DateTimeField(required=False, allow_null=True, validators=[check_year])
    closes_at = serializers.DateTimeField(required=False, allow_null=True, validators=[check_year])

    class Meta:
        model = EntryTerms
        fields = ["opens_at", "closes_at", "welcome", "currency", "how_to_pay", "contact_email"]


class QuestionSerializer(serializers.ModelSerializer[Question]):
    options = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Question
        fields = ["id", "text", "kind", "options", "required"]


class OfferedEventSerializer(Shape):
    event = serializers.IntegerField(source="event.pk")
    name = serializers.CharField(source="event.name")
    is_open = serializers.BooleanField()
    fee = _money(source="event.fee", allow_null=True)
    free_places = serializers.IntegerField(allow_null=True, help_text="Null if there is no limit.")


class EntryFormSerializer(Shape):
    why_closed = serializers.CharField(allow_blank=True, help_text="Empty while the form is open.")
    terms = EntryTermsSerializer()
    events = OfferedEventSerializer(source="offered", many=True)
    questions = QuestionSerializer(many=True)
