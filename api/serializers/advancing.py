"""Going on to the next stage, and ending an event."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.serializers.base import (
    LARGEST_SEED,
    EventEntrantField,
    GameIdField,
    KeepScoresSerializer,
    NamedEntrantSerializer,
    Shape,
    whole,
    why,
)
from api.serializers.standings import ResultsSerializer
from play.corrections.effects import Remedy, bracket_effects, draw_effect
from tournaments.models import Entrant, Stage

_GOING_ON = "Lets it go ahead although results that matter are missing or disputed."


def _ties(**options: Any) -> serializers.ListField:
    help_text = "Each group needs a shootout in the stage where they finished level."
    return serializers.ListField(child=NamedEntrantSerializer(many=True), help_text=help_text, **options)


def _game_ids(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=GameIdField(), help_text=help_text)


class ChoicesSerializer(Shape):
    seed = whole(LARGEST_SEED, least=0, required=False)
    gone = serializers.ListField(
        child=whole(), max_length=1000, required=False, help_text="The numbers of qualifiers who went home."
    )
    close_ranks = serializers.BooleanField(
        required=False, help_text="Everyone moves up, where otherwise a reserve takes the empty place."
    )
    clubs_apart = serializers.BooleanField(
        required=False, help_text="Put clubmates in different pools, and do not pair them in Swiss."
    )
    apart = serializers.ListField(
        child=serializers.ListField(child=whole(), max_length=100),
        max_length=100,
        required=False,
        help_text="Groups of entrants’ numbers (not ids) to be kept apart in the same way.",
    )
    listed_pools = serializers.BooleanField(
        required=False, help_text="False to draw the pools although entrants have a `pool`."
    )

    def validate_apart(self, groups: list[list[int]]) -> tuple[tuple[int, ...], ...]:
        known = self.context["event"].entrants.values_list("number", flat=True)
        if unknown := {number for group in groups for number in group}.difference(known):
            message = _("This event has no entrant with the number %(number)d.")
            raise serializers.ValidationError(message % {"number": min(unknown)})
        return tuple(map(tuple, groups))

    def validate_gone(self, numbers: list[int]) -> frozenset[int]:
        return frozenset(numbers)


class ConfirmedChoicesSerializer(ChoicesSerializer, KeepScoresSerializer):
    fingerprint = serializers.CharField(
        default="", help_text="A preview’s, with its `seed`, to make that draw or none."
    )
    reason = why(_GOING_ON)


class ReplacementSerializer(Shape):
    entrant = EventEntrantField(help_text="The qualifier who went home without playing.")
    close_ranks = serializers.BooleanField(
        default=None,
        allow_null=True,
        help_text="Everyone below moves up, in A and B pools or a bracket with no score. "
        "By default they do so only if nobody is in reserve.",
    )


class QualifierSerializer(Shape):
    entrant = NamedEntrantSerializer()
    rank = serializers.IntegerField(source="row.rank", allow_null=True, help_text="In the stage before.")
    replaces = NamedEntrantSerializer(allow_null=True)


class PoolPreviewSerializer(Shape):
    name = serializers.CharField()
    tables = serializers.ListField(child=serializers.IntegerField())
    qualifiers = QualifierSerializer(many=True)


class PreviewSerializer(Shape):
    seed = serializers.IntegerField(source="choices.seed")
    fingerprint = serializers.CharField()
    pools = PoolPreviewSerializer(many=True)
    reserves = QualifierSerializer(many=True)
    ties = _ties()
    deciding = _game_ids("Missing and disputed games that could change this draw.")
    can_wait = _game_ids("Those that could not.")
    cards = NamedEntrantSerializer(
        many=True, help_text="Those whose 20s could change it, and wait for their card."
    )
    notes = serializers.ListField(child=serializers.CharField())


class FinishSerializer(Shape):
    reason = why(_GOING_ON)
    share_places = serializers.BooleanField(default=False, help_text="Do without shootouts for the podium.")


class EndingSerializer(Shape):
    stage = serializers.IntegerField(source="stage.pk")
    results = ResultsSerializer()
    unsettled = _game_ids("Missing and disputed games.")
    cards = NamedEntrantSerializer(
        source="card_holders", many=True, help_text="Those whose 20s wait for their card."
    )
    ties = _ties()


class RelocationSerializer(Shape):
    entrant = NamedEntrantSerializer()
    now = serializers.CharField()
    corrected = serializers.CharField()

    def to_representation(self, move: tuple[Entrant, str, str]) -> dict[str, Any]:
        return super().to_representation(dict(zip(self.fields, move, strict=True)))


class DrawEffectSerializer(Shape):
    fingerprint = serializers.CharField()
    swaps = serializers.ListField(
        child=NamedEntrantSerializer(many=True), help_text="Who no longer qualifies, and who does instead."
    )
    moves = RelocationSerializer(many=True, help_text="Who would be elsewhere in a new draw.")
    ties = _ties(source="found.ties")
    swapped_scores = serializers.IntegerField(help_text="The scores that a swap would set aside.")
    scores = serializers.IntegerField(help_text="The scores that a new draw could set aside.")


class MatchChangeSerializer(Shape):
    name = serializers.CharField()
    now = NamedEntrantSerializer(many=True)
    corrected = NamedEntrantSerializer(many=True)
    scores = serializers.IntegerField()


class BracketEffectSerializer(Shape):
    fingerprint = serializers.CharField()
    changes = MatchChangeSerializer(many=True)


class EffectsSerializer(Shape):
    stage = serializers.IntegerField(source="stage.pk")
    draw = DrawEffectSerializer(allow_null=True)
    brackets = BracketEffectSerializer(many=True)


def effects_in(stage: Stage) -> dict[str, object]:
    return {"stage": stage, "draw": draw_effect(stage), "brackets": bracket_effects(stage)}


class RemedySerializer(Shape):
    remedy = serializers.ChoiceField([each.value for each in Remedy])
    fingerprint = serializers.CharField(help_text="Of the effect that this settles.")
