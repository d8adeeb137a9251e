from rest_framework import serializers

from api.serializers.base import Shape
from results.models import Season


class SeasonSerializer(serializers.ModelSerializer[Season]):
    class Meta:
        model = Season
        fields = ["id", "name", "starts", "ends", "best"]
        extra_kwargs = {"best": {"help_text": "How many events count for each player. Null if all do."}}


class SeasonScoreSerializer(Shape):
    place = serializers.IntegerField()
    points = serializers.IntegerField()
    counts = serializers.BooleanField()


class SeasonRowSerializer(Shape):
    rank = serializers.IntegerField()
    name = serializers.CharField(source="player.public_name")
    total = serializers.IntegerField()
    played = serializers.IntegerField()
    scores = serializers.ListField(
        child=SeasonScoreSerializer(allow_null=True), help_text="One for each of `events`, or null if absent."
    )


class SeasonEventSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    date = serializers.DateField(source="tournament.date")


class SeasonTableSerializer(Shape):
    events = SeasonEventSerializer(many=True)
    standings = SeasonRowSerializer(source="rows", many=True)
