"""How an entrant is named in an answer."""

from typing import Any

from rest_framework import serializers

from tournaments.models import Entrant

#: A serializer of something that is not a model, or of a request's body.
Shape = serializers.Serializer[Any]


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
