"""Past results, tier criteria, and the strengths that come of them."""

from typing import Any

from rest_framework import serializers

from api.serializers.base import NamedEntrantSerializer, Shape, whole
from api.serializers.lists import TextListSerializer
from seeding.ratings.engine.history import PastEvent
from seeding.ratings.engine.strength import Basis
from seeding.ratings.engine.tier_criteria import Period, TierCriterion
from seeding.ratings.services.history import LONGEST_CLASS
from seeding.ratings.services.tier_criteria import MOST_CRITERIA
from tournaments.models import Event
from tournaments.services.validation import check_year

LARGEST_FIELD = 100_000


class _OfAKind(Shape):
    division = serializers.ChoiceField(Event.Division.choices, default=Event.Division.COMPETITIVE.value)
    category = serializers.ChoiceField(Event.Category.choices, default=Event.Category.SINGLES.value)


class PastEventSerializer(_OfAKind):
    name = serializers.CharField(max_length=150)
    date = serializers.DateField(validators=[check_year])
    event_class = serializers.CharField(
        default="", allow_blank=True, max_length=LONGEST_CLASS, help_text="Only tier criteria need it."
    )
    field_size = whole(
        LARGEST_FIELD, least=2, default=None, allow_null=True, help_text="If only the best are listed."
    )


class HistorySerializer(TextListSerializer):
    event = PastEventSerializer(required=False, help_text="For a list whose rows do not name their event.")

    def validate_event(self, fields: dict[str, Any]) -> PastEvent:
        return PastEvent(results=(), **fields)


class IncomingEventSerializer(Shape):
    event = PastEventSerializer()
    status = serializers.ChoiceField(["new", "changed", "unchanged"])
    also_known_as = serializers.CharField(help_text="Its name in another source, with which it counts once.")
    players = serializers.ListField(source="event.players", child=serializers.CharField())


class HistoryPreviewSerializer(Shape):
    events = IncomingEventSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField(), help_text="What was assumed or left out.")


class HistoryImportSerializer(HistoryPreviewSerializer):
    id = serializers.IntegerField(allow_null=True, help_text="To undo it with. Null if nothing changed.")


class CriterionSerializer(_OfAKind):
    """A place from `best` to `worst` in an event of one class."""

    event_class = serializers.CharField(max_length=LONGEST_CLASS)
    best = whole(LARGEST_FIELD)
    worst = whole(LARGEST_FIELD)
    period = serializers.ChoiceField([each.value for each in Period])

    def validate(self, fields: dict[str, Any]) -> TierCriterion:
        return TierCriterion(**{**fields, "period": Period(fields["period"])})


class CriteriaSerializer(Shape):
    criteria = serializers.ListField(child=CriterionSerializer(), max_length=MOST_CRITERIA)
    wildcards_after = whole(
        MOST_CRITERIA, least=0, default=None, allow_null=True, help_text="Null for after them all."
    )


class StrengthSerializer(Shape):
    entrant = NamedEntrantSerializer()
    rank = serializers.IntegerField(allow_null=True, help_text="Null for someone who is to stay unseeded.")
    rating = serializers.FloatField(allow_null=True)
    basis = serializers.ChoiceField([each.value for each in Basis], help_text="Where the rating came from.")
    criterion = serializers.IntegerField(allow_null=True, help_text="The first that they meet, from 1.")
    reason = serializers.CharField()
