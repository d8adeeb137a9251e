from django.urls import reverse
from rest_framework import serializers

from api.serializers.base import LAST_TABLE, whole
from scoring.models import Device
from tournaments.addresses import shareable


class TabletSerializer(serializers.ModelSerializer[Device]):
    first_table = whole(LAST_TABLE)
    last_table = whole(LAST_TABLE)
    code = serializers.CharField(read_only=True, help_text="To type at `/score/`. Empty once revoked.")
    link = serializers.SerializerMethodField(help_text="Joins as this tablet. Null once revoked.")

    class Meta:
        model = Device
        fields = [
            *("id", "name", "first_table", "last_table", "may_correct"),
            *("code", "link", "last_contact", "unsent"),
        ]

    def get_link(self, device: Device) -> str | None:
        if device.revoked:
            return None
        return shareable(self.context["request"], reverse("scoring:join_by_link", args=[device.token]))
