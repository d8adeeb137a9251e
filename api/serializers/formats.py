from rest_framework import serializers

from api.serializers.base import MOST_GAMES, Shape, whole
from scoring.engine.criteria import CRITERIA
from seeding.formats.engine.formats import MOST_STAGES, Fill, Take
from tournaments.models import Stage


class IntakeSerializer(Shape):
    take = serializers.ChoiceField([each.value for each in Take])
    count = whole(1000, least=0, required=False)
    wildcards = whole(1000, least=0, required=False)


class MatchRuleSerializer(Shape):
    race_to = whole(99, required=False)
    best_of = whole(9, required=False)


class StagePlanSerializer(Shape):
    name = serializers.CharField(max_length=60)
    kind = serializers.ChoiceField(Stage.Kind.choices)
    intake = IntakeSerializer(required=False, help_text="Who comes in from the stage before.")
    games = whole(MOST_GAMES, required=False, allow_null=True)
    rounds = whole(20, required=False)
    tiebreaks = serializers.ListField(
        child=serializers.ChoiceField(list(CRITERIA)), max_length=len(CRITERIA), required=False
    )
    bye_points = whole(40, least=0, required=False, allow_null=True)
    withdrawals = serializers.ChoiceField(Stage.Withdrawals.choices, required=False)
    pools = whole(500, required=False, allow_null=True, help_text="Null to let `pool_size` decide.")
    pool_size = serializers.ListField(child=whole(100), min_length=2, max_length=2, required=False)
    fill = serializers.ChoiceField([each.value for each in Fill], required=False)
    twice = serializers.BooleanField(required=False)
    flights = serializers.BooleanField(
        required=False, help_text="A bracket for each pool of the stage before."
    )
    page = serializers.BooleanField(required=False, help_text="A Page playoff.")
    third_place = serializers.BooleanField(required=False)
    match = MatchRuleSerializer(required=False)
    final = MatchRuleSerializer(required=False)


class FormatSerializer(Shape):
    stages = serializers.ListField(child=StagePlanSerializer(), max_length=MOST_STAGES)


class PresetSerializer(Shape):
    key = serializers.CharField()
    title = serializers.CharField()
    description = serializers.CharField()
    category = serializers.CharField()
    division = serializers.CharField()
    stages = StagePlanSerializer(source="format", many=True)
