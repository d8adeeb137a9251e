from rest_framework import serializers

from api.serializers.base import GameIdField, NamedEntrantSerializer, Shape


class CallSerializer(Shape):
    entrant = NamedEntrantSerializer()
    game = GameIdField()
    number = serializers.IntegerField(source="game.number", help_text="The game’s.")
    wave = serializers.IntegerField(source="game.wave")
    table = serializers.IntegerField(allow_null=True, help_text="Null for a bye.")
    waits = serializers.BooleanField(help_text="The table has another game to finish first.")


class StageNowSerializer(Shape):
    id = serializers.IntegerField(source="stage.pk")
    name = serializers.CharField(source="stage.name")
    number = serializers.IntegerField(
        source="order.number", allow_null=True, help_text="The game that the hall is at. Null in a knockout."
    )
    wave = serializers.IntegerField(source="order.wave", allow_null=True)
    next = CallSerializer(
        source="calls", many=True, help_text="For each entrant with a game or a bye to come."
    )


class EventNowSerializer(Shape):
    revision = serializers.IntegerField()
    stages = StageNowSerializer(many=True, help_text="Those in play.")
