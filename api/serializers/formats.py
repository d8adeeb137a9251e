from rest_framework import serializers

from api.serializers.base import Shape
from seeding.formats.engine.formats import MOST_STAGES
from seeding.formats.schema import StagePlanSerializer


class FormatSerializer(Shape):
    stages = serializers.ListField(child=StagePlanSerializer(), max_length=MOST_STAGES)


class PresetSerializer(Shape):
    key = serializers.CharField()
    title = serializers.CharField()
    description = serializers.CharField()
    category = serializers.CharField()
    division = serializers.CharField()
    stages = StagePlanSerializer(source="format", many=True)
