"""A rotation's draw, and its repair after no-shows."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from api.serializers.base import (
    LARGEST_SEED,
    LAST_TABLE,
    EventEntrantField,
    NamedEntrantSerializer,
    Shape,
    whole,
)
from api.serializers.stages import SeatSerializer
from seeding.models import SeatDraw
from tournaments.models import Seat, Stage


class NoteSerializer(Shape):
    code = serializers.CharField()
    text = serializers.CharField()


class DrawOptionsSerializer(Shape):
    method = serializers.ChoiceField(SeatDraw.Method.choices, required=False)
    pattern = serializers.ChoiceField(SeatDraw.Pattern.choices, required=False)
    start = serializers.ChoiceField(SeatDraw.Start.choices, required=False)
    seed = whole(LARGEST_SEED, least=0, required=False)
    clubs_apart = serializers.BooleanField(required=False)
    apart = serializers.ListField(
        child=serializers.ListField(child=whole(), max_length=100),
        max_length=100,
        required=False,
        help_text="Groups of entrants’ numbers (not ids) who should not meet.",
    )


class DrawSerializer(Shape):
    """`method` and `pattern` are a rotation's, and are empty for other kinds of stage."""

    status = serializers.ChoiceField(Stage.Status.choices, source="stage.status")
    method = serializers.CharField(source="draw.method")
    pattern = serializers.CharField(source="draw.pattern")
    seed = serializers.IntegerField(source="stage.seed")
    tables = serializers.ListField(child=serializers.IntegerField(), source="pool.tables")
    seats = SeatSerializer(many=True)
    notes = NoteSerializer(many=True)


class UndoneRepairSerializer(DrawSerializer):
    scores_set_aside = serializers.IntegerField(help_text="They are kept, but no longer count.")


class RepairsSerializer(Shape):
    reseatings = serializers.IntegerField(help_text="How many can be undone.")
    scores_at_stake = serializers.IntegerField(help_text="Those that undoing the last would set aside.")


class SwapSerializer(Shape):
    entrants = serializers.ListField(child=whole(), min_length=2, max_length=2)


class MoveInDrawSerializer(Shape):
    entrant = EventEntrantField()
    pool = whole(
        required=False, help_text="The id of a pool or flight, as a seat gives it. By default their own."
    )
    seed = whole(required=False, help_text="In a bracket. Those between move by one.")


class PinSerializer(Shape):
    entrants = serializers.ListField(child=whole(), min_length=1, max_length=10_000)
    pinned = serializers.BooleanField(default=True)


class FloorMoveSerializer(Shape):
    entrant = whole()
    table = whole(LAST_TABLE)
    moves = serializers.ChoiceField(Seat.Moves.choices)


class RepairOptionsSerializer(Shape):
    floor = FloorMoveSerializer(many=True, required=False, help_text="Moves already made on the floor.")
    close_tables = serializers.BooleanField(default=True, help_text="False to leave the seats empty instead.")

    def validate_floor(self, moves: list[dict[str, Any]]) -> dict[int, tuple[int, str]]:
        floor = {move["entrant"]: (move["table"], move["moves"]) for move in moves}
        if len(set(floor.values())) < len(moves):
            raise serializers.ValidationError(_("Give each entrant one seat, and each seat one entrant."))
        return floor


class ConfirmedRepairSerializer(RepairOptionsSerializer):
    fingerprint = serializers.CharField(required=False, help_text="A preview’s, to apply that or nothing.")


class MoveSerializer(Shape):
    entrant = NamedEntrantSerializer()
    from_table = serializers.IntegerField(allow_null=True)
    from_moves = serializers.CharField()
    table = serializers.IntegerField()
    moves = serializers.CharField()


class RepairSerializer(Shape):
    absent = NamedEntrantSerializer(many=True)
    arrivals = NamedEntrantSerializer(many=True)
    moves = MoveSerializer(many=True)
    closed_tables = serializers.ListField(child=serializers.IntegerField())
    scores_set_aside = serializers.IntegerField(help_text="They are kept, and an undo brings them back.")
    notes = NoteSerializer(many=True)
    fingerprint = serializers.CharField()
