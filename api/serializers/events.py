from typing import Any

from django.utils import timezone
from rest_framework import serializers

from tournaments.models import Event


class EventSerializer(serializers.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = ["id", "tournament", "name", "division", "category", "starts_at", "revision"]

    def to_representation(self, instance: Event) -> dict[str, Any]:
        with timezone.override(instance.tournament.zone):
            return super().to_representation(instance)
