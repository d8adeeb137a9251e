"""Changes of plan during play."""

from rest_framework import serializers

from api.serializers.base import LAST_TABLE, MOST_GAMES, Shape, whole, why


class WithdrawalSerializer(Shape):
    last_game = whole(
        MOST_GAMES, least=0, required=False, help_text="The last they played, if its card is still to come."
    )
    disqualify = serializers.BooleanField(default=False)
    reason = why("Needed for a disqualification.")


class LateEntrySerializer(Shape):
    from_game = whole(MOST_GAMES, required=False, help_text="By default, the first with no score.")


class StandInSerializer(LateEntrySerializer):
    name = serializers.CharField(default="", allow_blank=True, max_length=120)


class FromGameSerializer(Shape):
    from_game = whole(MOST_GAMES, required=False, help_text="By default, the game being played.")


class FixedTableSerializer(FromGameSerializer):
    table = whole(LAST_TABLE, required=False, help_text="By default, that of their next game.")


class GameTableSerializer(Shape):
    table = whole(LAST_TABLE)


class EarlyFinishSerializer(Shape):
    number = whole(MOST_GAMES, help_text="The last game to be played.")
