"""The parts that serializers are made of."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from tournaments.models import Entrant, Game

#: A serializer of something that is not a model, or of a request's body.
Shape = serializers.Serializer[Any]

LARGEST_ID = 2**31 - 1
LARGEST_SEED = 10**15
LAST_TABLE = 2**15 - 1
MOST_GAMES = 99


def whole(most: int = LARGEST_ID, *, least: int = 1, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=most, **options)


def why(help_text: str) -> serializers.CharField:
    """A reason, for the audit log."""
    return serializers.CharField(default="", allow_blank=True, max_length=300, help_text=help_text)


class KeepScoresSerializer(Shape):
    keep_scores = serializers.BooleanField(
        default=True, help_text="False to play afresh any game that has a score from an undone draw."
    )


@extend_schema_field(OpenApiTypes.UUID)
class GameIdField(serializers.Field[Game, Any, str, Any]):
    def to_representation(self, value: Game) -> str:
        return str(value.pk)


class EventEntrantField(serializers.PrimaryKeyRelatedField[Entrant]):
    """The id of an entrant in the event that the route is about."""

    default_error_messages = {"does_not_exist": _("This event has no entrant with the id {pk_value}.")}

    def __init__(self, **options: Any) -> None:
        super().__init__(pk_field=whole(), queryset=Entrant.objects.all(), **options)

    def get_queryset(self) -> QuerySet[Entrant]:
        return Entrant.objects.filter(event=self.context["event"]).select_related("event__tournament")


class EntrantNameField(serializers.CharField):
    """Takes an entrant. Only the tournament's own people are told a hidden name."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{**options, "read_only": True})

    def to_representation(self, value: Any) -> str:
        entrant: Entrant = value
        return entrant.name if self.context["rights"].score else entrant.public_name


class NamedEntrantSerializer(Shape):
    id = serializers.IntegerField()
    number = serializers.IntegerField(help_text="Tells namesakes apart.")
    name = EntrantNameField(source="*")
