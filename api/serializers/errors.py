from rest_framework import serializers

from api.serializers.base import Shape
from api.serializers.games import ReceiptSerializer


class ErrorSerializer(Shape):
    def get_fields(self) -> dict[str, serializers.Field]:  # type: ignore[type-arg]
        # Not declared as attributes, because a serializer has a `fields` of its own.
        messages = serializers.ListField(child=serializers.CharField())
        return {
            "code": serializers.CharField(help_text="For programs, such as `impossible`."),
            "detail": serializers.CharField(help_text="The cause, for people."),
            "fields": serializers.DictField(child=messages, help_text="The messages about each field."),
            **super().get_fields(),
        }


class DisputeSerializer(ErrorSerializer):
    report = ReceiptSerializer(help_text="It has been kept.")
