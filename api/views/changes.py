from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import organiser
from api.endpoints import Endpoint
from api.serializers.changes import (
    EarlyFinishSerializer,
    FixedTableSerializer,
    FromGameSerializer,
    GameTableSerializer,
    LateEntrySerializer,
    StandInSerializer,
    WithdrawalSerializer,
)
from api.serializers.entrants import EntrantSerializer
from api.serializers.events import EventSerializer
from api.serializers.games import GameSerializer
from api.serializers.stages import StageSerializer
from api.views.games import as_it_stands
from play.changes.services.early_finish import finish_after, play_on
from play.changes.services.game_moves import move_game, undo_game_move
from play.changes.services.late_entries import add_stand_in, enter_late, undo_late_entry
from play.changes.services.tables import close_table, move_as_usual, reopen_table, stay_at_table
from play.changes.services.withdrawals import reinstate, withdraw
from play.schedules.in_play import game_reached
from tournaments.models import Entrant, Event, Game, Stage


class Withdrawal(Endpoint):
    @organiser
    @extend_schema(request=WithdrawalSerializer, responses=EntrantSerializer)
    def post(self, request: Request, entrant: Entrant) -> Response:
        """Withdraw or disqualify an entrant, before or during play."""
        withdraw(entrant, self.actor, **self.read(WithdrawalSerializer))
        return self.answer(EntrantSerializer, entrant)

    @organiser
    @extend_schema(responses={200: EntrantSerializer})
    def delete(self, request: Request, entrant: Entrant) -> Response:
        """Undo a withdrawal or a disqualification."""
        reinstate(entrant, self.actor)
        return self.answer(EntrantSerializer, entrant)


class LateEntry(Endpoint):
    @organiser
    @extend_schema(request=LateEntrySerializer, responses=EntrantSerializer)
    def post(self, request: Request, entrant: Entrant) -> Response:
        """Seat a latecomer in the stage being played."""
        enter_late(entrant, self.actor, **self.read(LateEntrySerializer))
        return self.afresh(EntrantSerializer, entrant)

    @organiser
    @extend_schema(responses={204: None})
    def delete(self, request: Request, entrant: Entrant) -> Response:
        """Take a latecomer out again."""
        undo_late_entry(entrant, self.actor)
        return Response(status=204)


class StandIns(Endpoint):
    @organiser
    @extend_schema(request=StandInSerializer, responses={201: EntrantSerializer})
    def post(self, request: Request, event: Event) -> Response:
        """Give those who would have a bye someone to play.

        Deleting the new entrant's `late-entry` undoes it.
        """
        seat = add_stand_in(event, self.actor, **self.read(StandInSerializer))
        return self.answer(EntrantSerializer, seat.entrant, 201)


class FixedTable(Endpoint):
    @organiser
    @extend_schema(request=FixedTableSerializer, responses=EntrantSerializer)
    def post(self, request: Request, entrant: Entrant) -> Response:
        """Keep an entrant at one table, and bring each opponent to them."""
        given = {"from_game": game_reached(entrant.event), **self.read(FixedTableSerializer)}
        stay_at_table(entrant, self.actor, **given)
        return self.answer(EntrantSerializer, entrant)

    @organiser
    @extend_schema(responses={200: EntrantSerializer})
    def delete(self, request: Request, entrant: Entrant) -> Response:
        """Let an entrant move between tables as usual."""
        move_as_usual(entrant, self.actor)
        return self.answer(EntrantSerializer, entrant)


class ClosedTable(Endpoint):
    @organiser
    @extend_schema(request=FromGameSerializer, responses=EventSerializer)
    def post(self, request: Request, event: Event, table: int) -> Response:
        """Take a table out of use. Its games go to a spare one, or wait for a later wave."""
        given = {"from_game": game_reached(event), **self.read(FromGameSerializer)}
        close_table(event, table, self.actor, **given)
        return self.afresh(EventSerializer, event)

    @organiser
    @extend_schema(responses={200: EventSerializer})
    def delete(self, request: Request, event: Event, table: int) -> Response:
        """Put a table back in use."""
        reopen_table(event, table, self.actor)
        return self.afresh(EventSerializer, event)


class GameTable(Endpoint):
    @organiser
    @extend_schema(request=GameTableSerializer, responses=GameSerializer)
    def post(self, request: Request, game: Game) -> Response:
        """Move a game to another table. One that was due there gives way, unless it has begun."""
        move_game(game, self.read(GameTableSerializer)["table"], self.actor)
        return self.answer(GameSerializer, as_it_stands(game))

    @organiser
    @extend_schema(responses={200: GameSerializer})
    def delete(self, request: Request, game: Game) -> Response:
        """Undo the moving of a game."""
        undo_game_move(game, self.actor)
        return self.answer(GameSerializer, as_it_stands(game))


class EarlyFinish(Endpoint):
    @organiser
    @extend_schema(request=EarlyFinishSerializer, responses=StageSerializer)
    def post(self, request: Request, stage: Stage) -> Response:
        """Call off a stage's later games."""
        finish_after(stage, self.read(EarlyFinishSerializer)["number"], self.actor)
        return self.afresh(StageSerializer, stage)

    @organiser
    @extend_schema(responses={200: StageSerializer})
    def delete(self, request: Request, stage: Stage) -> Response:
        """Play a stage to its end after all."""
        play_on(stage, self.actor)
        return self.afresh(StageSerializer, stage)
