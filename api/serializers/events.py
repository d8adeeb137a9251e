from typing import Any

from django.utils import timezone
from rest_framework import serializers

from api.serializers.base import LAST_TABLE, MOST_GAMES, whole
from seeding.formats.engine.presets import PRESETS
from tournaments.models import Event
from tournaments.services.validation import check_year


class EventSerializer(serializers.ModelSerializer[Event]):
    starts_at = serializers.DateTimeField(required=False, allow_null=True, validators=[check_year])
    first_table = whole(LAST_TABLE, required=False)
    last_table = whole(LAST_TABLE, required=False)
    closed_tables = serializers.ListField(child=serializers.IntegerField(), read_only=True)

    class Meta:
        model = Event
        fields = [
            *("id", "tournament", "name", "division", "category", "time_slot", "starts_at"),
            *("first_table", "last_table", "closed_tables", "up_colour", "down_colour"),
            *("rule_set", "traditional_target", "player_reports", "door_check_in"),
            *("forfeit_points", "unplayed_round_points", "traditional_win_points"),
            *("first_shot", "no_skip", "missed_games_ignored"),
            *("entries_open", "capacity", "fee"),
            *("standings_held", "tiers_public", "revision"),
        ]
        read_only_fields = ["tournament"]

    def to_representation(self, instance: Event) -> dict[str, Any]:
        with timezone.override(instance.tournament.zone):
            return super().to_representation(instance)


class NewEventSerializer(EventSerializer):
    """Whatever is left out is as the preset suggests."""

    preset = serializers.ChoiceField(list(PRESETS))
    games = whole(MOST_GAMES, required=False, help_text="In the first stage.")

    class Meta(EventSerializer.Meta):
        fields = ["preset", "games", *EventSerializer.Meta.fields]
        extra_kwargs = {"name": {"required": False}}
