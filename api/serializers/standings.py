from rest_framework import serializers

from api.serializers.names import EntrantNameField, Shape
from scoring.engine.outlook import Outlook, State
from scoring.services.standings import outlook_sentence


class OutlookSerializer(Shape):
    cut = serializers.IntegerField()
    state = serializers.ChoiceField([state.value for state in State])
    to_be_sure = serializers.IntegerField(allow_null=True, help_text="The points that make sure of the cut.")
    behind = serializers.IntegerField(help_text="The points below the line.")
    text = serializers.SerializerMethodField()

    def get_text(self, outlook: Outlook) -> str:
        return outlook_sentence(outlook)


class RowSerializer(Shape):
    rank = serializers.IntegerField(allow_null=True, help_text="Null for someone who left, and a stand-in.")
    entrant = serializers.IntegerField(source="id")
    number = serializers.IntegerField(source="entrant.number")
    name = EntrantNameField(source="entrant")
    games = serializers.IntegerField()
    points = serializers.IntegerField()
    twenties = serializers.IntegerField()
    wins = serializers.IntegerField()
    games_to_play = serializers.IntegerField()
    scaled_points = serializers.FloatField(help_text="As compared, where some played fewer games.")
    scaled_twenties = serializers.FloatField()
    left = serializers.BooleanField()
    tie = serializers.CharField(help_text="What decided a tie on points, in a sentence.")
    outlook = OutlookSerializer(allow_null=True)


class PoolStandingsSerializer(Shape):
    id = serializers.IntegerField(source="pool.pk")
    name = serializers.CharField(source="pool.name")
    cuts = serializers.ListField(child=serializers.IntegerField())
    scaled_to = serializers.IntegerField(allow_null=True, help_text="The games that totals are scaled to.")
    standings = RowSerializer(source="rows", many=True)


class StageStandingsSerializer(Shape):
    id = serializers.IntegerField(source="stage.pk")
    name = serializers.CharField(source="stage.name")
    pools = PoolStandingsSerializer(many=True)


class EventStandingsSerializer(Shape):
    revision = serializers.IntegerField()
    held = serializers.BooleanField(help_text="While the organiser holds them back, `stages` is empty.")
    stages = StageStandingsSerializer(many=True)
