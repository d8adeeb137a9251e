"""The filters of each list."""

from django import forms
from django_filters import rest_framework as filters
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field

from api.serializers.base import LARGEST_ID
from scoring.services.games import Status
from tournaments.models import Entrant, Event, Game, Player, Tournament
from tournaments.models.games import GameQuerySet


@extend_schema_field(OpenApiTypes.INT)
class WholeNumber(filters.Filter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, field_name: str | None = None, **options: object) -> None:
        super().__init__(field_name, min_value=0, max_value=LARGEST_ID, **options)


class TournamentFilter(filters.FilterSet):  # type: ignore[misc]
    name = filters.CharFilter(lookup_expr="icontains", help_text="Any part of the name.")
    since = filters.DateFilter("date", "gte")
    until = filters.DateFilter("date", "lte")

    class Meta:
        model = Tournament
        fields = ["published"]


class EventFilter(filters.FilterSet):  # type: ignore[misc]
    tournament = WholeNumber()

    class Meta:
        model = Event
        fields = ["division", "category"]


class PlayerFilter(filters.FilterSet):  # type: ignore[misc]
    name = filters.CharFilter(lookup_expr="icontains", help_text="Any part of the name.")

    class Meta:
        model = Player
        fields = ["hidden"]


class EntrantFilter(filters.FilterSet):  # type: ignore[misc]
    number = WholeNumber()

    class Meta:
        model = Entrant
        fields = ["status", "attendance"]


class GameFilter(filters.FilterSet):  # type: ignore[misc]
    status = filters.MultipleChoiceFilter(choices=Status.choices, distinct=False)
    stage = WholeNumber("pool__stage")
    pool = WholeNumber()
    number = WholeNumber()
    table = WholeNumber()
    entrant = WholeNumber(method="of_entrant", help_text="The id of either side.")

    class Meta:
        model = Game
        fields: list[str] = []

    def of_entrant(self, games: GameQuerySet, name: str, entrant_id: int) -> GameQuerySet:
        return games.of(Entrant(pk=entrant_id))
