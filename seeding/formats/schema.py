"""The settings of a format as JSON, which the API and format files share."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from scoring.engine.criteria import CRITERIA
from scoring.engine.match_rules import LONGEST_RACE, MOST_FIXED_ROUNDS, MOST_MATCH_GAMES
from seeding.formats.engine.formats import LARGEST_POOL, MOST_FLIGHTS, MOST_POOLS, MOST_STAGES, Fill, Take
from tournaments.models import Event, Stage

#: The fields of an event that travel with its format.
HOUSE_RULES = (
    *("rule_set", "traditional_target", "forfeit_points", "unplayed_round_points"),
    *("traditional_win_points", "first_shot", "no_skip", "missed_games_ignored"),
)


def whole(most: int, *, least: int = 1, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=most, **options)


class Strict(serializers.Serializer[Any]):
    """A setting that is misspelt must not pass for one that was obeyed."""

    def to_internal_value(self, data: Any) -> Any:
        values = super().to_internal_value(data)
        if unknown := sorted(data.keys() - self.fields.keys()):
            message = _("There is no such setting. It is misspelt, or needs a newer version of Twenties.")
            raise serializers.ValidationError({name: [message] for name in unknown})
        return values


class IntakeSerializer(Strict):
    take = serializers.ChoiceField([each.value for each in Take])
    count = whole(LARGEST_POOL, least=0, required=False)
    wildcards = whole(LARGEST_POOL, least=0, required=False)


class MatchRuleSerializer(Strict):
    """Give one of `race_to`, `rounds` and `quinte`. With none, a match is a race to 9."""

    race_to = whole(LONGEST_RACE, required=False, allow_null=True)
    best_of = whole(MOST_MATCH_GAMES, required=False)
    rounds = whole(MOST_FIXED_ROUNDS, required=False, allow_null=True, help_text="Games of a fixed length.")
    shootout = serializers.BooleanField(
        required=False, help_text="With `rounds`: a shootout decides a level game, and not extra rounds."
    )
    quinte = serializers.BooleanField(required=False, help_text="The Quinte Convention.")
    wimbledon = serializers.BooleanField(
        required=False, help_text="A deciding game that is level at its end is won only on an even round."
    )


class FlightIntakeSerializer(IntakeSerializer):
    """A flight that plays on sits the stage out if its `count` is 0."""

    take = serializers.ChoiceField([each.value for each in Take], required=False)


class SettingsSerializer(Strict):
    games = whole(99, required=False, allow_null=True)
    rounds = whole(20, required=False)
    tiebreaks = serializers.ListField(
        child=serializers.ChoiceField(list(CRITERIA)), max_length=len(CRITERIA), required=False
    )
    bye_points = whole(40, least=0, required=False, allow_null=True)
    withdrawals = serializers.ChoiceField(Stage.Withdrawals.choices, required=False)
    pools = whole(MOST_POOLS, required=False, allow_null=True, help_text="Null to let `pool_size` decide.")
    pool_size = serializers.ListField(child=whole(100), min_length=2, max_length=2, required=False)
    sizes = serializers.ListField(
        child=whole(LARGEST_POOL, least=2),
        max_length=MOST_POOLS,
        required=False,
        help_text="In place of `pools`.",
    )
    fill = serializers.ChoiceField([each.value for each in Fill], required=False)
    twice = serializers.BooleanField(required=False)
    clubs_apart = serializers.BooleanField(
        required=False, help_text="Club teams: in pools, members of one club do not meet."
    )
    two_against_one = serializers.BooleanField(
        required=False, help_text="In progressive doubles, two or three who would sit out play instead."
    )
    top_pools = whole(
        MOST_FLIGHTS, required=False, help_text="In blocks, how many snaked pools make up flight A."
    )
    flights = serializers.BooleanField(
        required=False, help_text="Each flight of the stage before plays on by itself."
    )
    page = serializers.BooleanField(required=False, help_text="A Page playoff.")
    third_place = serializers.BooleanField(required=False)
    placement = serializers.BooleanField(required=False, help_text="Losers play on for every place.")
    crossovers_after = whole(
        LARGEST_POOL,
        least=2,
        required=False,
        allow_null=True,
        help_text="So many play the bracket, and the rest pair off for places: A3 v B3 for fifth.",
    )
    match = MatchRuleSerializer(required=False)
    final = MatchRuleSerializer(required=False)
    quarterfinal = MatchRuleSerializer(required=False, allow_null=True, help_text="Null for `match`.")
    semifinal = MatchRuleSerializer(required=False, allow_null=True, help_text="Null for `match`.")
    third = MatchRuleSerializer(
        required=False, allow_null=True, help_text="The third-place match. Null for that of the semifinals."
    )


class FlightSerializer(SettingsSerializer):
    """A flight can have its own intake, kind, `twice`, `games` and knockout settings, and no others."""

    kind = serializers.ChoiceField(Stage.Kind.choices, required=False)
    intake = FlightIntakeSerializer(required=False)

    def to_representation(self, own: Any) -> dict[str, Any]:
        return {name: value for name, value in super().to_representation(own).items() if name in own}


class StagePlanSerializer(SettingsSerializer):
    name = serializers.CharField(max_length=60)
    kind = serializers.ChoiceField(Stage.Kind.choices)
    intake = IntakeSerializer(required=False, help_text="Who comes in from the stage before.")
    by_flight = serializers.ListField(
        child=FlightSerializer(),
        max_length=MOST_FLIGHTS,
        required=False,
        help_text="What differs for flight A, then B, and so on. Flights past the list take the stage's own.",
    )


class HouseRulesSerializer(Strict, serializers.ModelSerializer[Event]):
    class Meta:
        model = Event
        fields = HOUSE_RULES


class FormatFileSerializer(Strict):
    format = serializers.CharField()
    version = whole(1000)
    house_rules = HouseRulesSerializer(required=False)
    stages = serializers.ListField(child=StagePlanSerializer(), max_length=MOST_STAGES)
