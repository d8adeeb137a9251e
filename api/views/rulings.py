from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import corrector, organiser, scorekeeper
from api.endpoints import Endpoint
from api.serializers.errors import ErrorSerializer
from api.serializers.games import (
    ChangedGameSerializer,
    ClearingSerializer,
    ForfeitSerializer,
    GameSerializer,
    HammerSerializer,
    RulingSerializer,
)
from api.serializers.standings import ShootoutSerializer
from api.views.games import as_it_stands
from play.schedules.knockouts import choose_hammer
from scoring.services.rulings import clear_result, record_forfeit, rule_on_dispute
from scoring.services.shootouts import record_shootout, remove_shootout
from tournaments.models import Game, Side, Stage

_DECIDED = {200: ChangedGameSerializer, 410: ErrorSerializer, 423: ErrorSerializer}


class Ruling(Endpoint):
    @corrector
    @extend_schema(request=RulingSerializer, responses=_DECIDED)
    def post(self, request: Request, game: Game) -> Response:
        """Settle a dispute in favour of one report."""
        rule_on_dispute(game, self.actor, **self.read(RulingSerializer))
        return self.answer(ChangedGameSerializer, as_it_stands(game))


class Forfeit(Endpoint):
    @corrector
    @extend_schema(request=ForfeitSerializer, responses=_DECIDED)
    def post(self, request: Request, game: Game) -> Response:
        """Record that one side, or both, forfeited."""
        record_forfeit(game, self.actor, **self.read(ForfeitSerializer))
        return self.answer(ChangedGameSerializer, as_it_stands(game))


class Clearing(Endpoint):
    @corrector
    @extend_schema(request=ClearingSerializer, responses=_DECIDED)
    def post(self, request: Request, game: Game) -> Response:
        """Make a game unplayed again.

        This also takes a forfeit back. The game's reports stay in its history.
        """
        clear_result(game, self.actor, **self.read(ClearingSerializer))
        return self.answer(ChangedGameSerializer, as_it_stands(game))


class Hammer(Endpoint):
    @organiser
    @extend_schema(request=HammerSerializer, responses=GameSerializer)
    def post(self, request: Request, game: Game) -> Response:
        """Record who has the first hammer of a knockout game."""
        choose_hammer(game, Side(self.read(HammerSerializer)["hammer"]), self.actor)
        return self.answer(GameSerializer, as_it_stands(game))


class Shootouts(Endpoint):
    @scorekeeper
    @extend_schema(responses=ShootoutSerializer(many=True))
    def get(self, request: Request, stage: Stage) -> Response:
        """List a stage's shootouts and coin tosses."""
        return self.page(ShootoutSerializer, stage.shootouts.prefetch_related("places"))

    @organiser
    @extend_schema(request=ShootoutSerializer, responses={201: ShootoutSerializer})
    def post(self, request: Request, stage: Stage) -> Response:
        """Record how a tie in this stage was broken."""
        shootout = record_shootout(stage, self.actor, **self.read(ShootoutSerializer))
        return self.answer(ShootoutSerializer, shootout, 201)


class OneShootout(Endpoint):
    @organiser
    @extend_schema(responses={204: None})
    def delete(self, request: Request, stage: Stage, shootout_id: int) -> Response:
        """Remove a shootout."""
        remove_shootout(get_object_or_404(stage.shootouts, pk=shootout_id), self.actor)
        return Response(status=204)
