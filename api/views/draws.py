from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from api.access import organiser
from api.endpoints import Endpoint
from api.serializers.base import KeepScoresSerializer
from api.serializers.draws import (
    ConfirmedRepairSerializer,
    DrawOptionsSerializer,
    DrawSerializer,
    MoveInDrawSerializer,
    PinSerializer,
    RepairOptionsSerializer,
    RepairSerializer,
    RepairsSerializer,
    SwapSerializer,
    UndoneRepairSerializer,
)
from play.changes.services import by_hand
from play.day.draws import reseatings
from play.rotation.services import no_shows, publishing
from play.rotation.services.no_shows import scores_set_aside_by_undo
from play.rotation.services.repair_plans import plan_repair
from seeding.rotation.services import seating
from seeding.rotation.services.adjustments import draw_notes, pin_seats, swap_seats
from seeding.rotation.services.seat_plans import SeatPlan
from tournaments.errors import Refusal
from tournaments.models import Seat, Stage


def _draw(stage: Stage) -> dict[str, object]:
    plan = SeatPlan.of(stage)
    return {**vars(plan), "notes": draw_notes(plan)}


def _pools_as_draw(stage: Stage) -> dict[str, object]:
    """Pools, Swiss or a knockout in the shape of a rotation's draw."""
    seats = Seat.objects.filter(pool__stage=stage).with_names().select_related("pool")
    tables = sorted({table for pool in stage.pools.all() for table in pool.tables})
    return {
        "stage": stage,
        "draw": {"method": "", "pattern": ""},
        "pool": {"tables": tables},
        "seats": seats.order_by("pool__position", "position"),
        "notes": [],
    }


class _Rotation(Endpoint):
    def draw_of(self, stage: Stage, status: int = 200) -> Response:
        return self.answer(DrawSerializer, _draw(stage), status)


class Draw(_Rotation):
    @organiser
    @extend_schema(responses=DrawSerializer)
    def get(self, request: Request, stage: Stage) -> Response:
        """Read a rotation's draw, with its seed and notes."""
        return self.draw_of(stage)

    @organiser
    @extend_schema(request=DrawOptionsSerializer, responses={201: DrawSerializer})
    def post(self, request: Request, stage: Stage) -> Response:
        """Draw a rotation's seats, in place of any earlier draw.

        Nothing is public until it is published. Other kinds of stage are drawn through `advance`.
        """
        seating.draw_seats(stage, self.actor, seating.DrawOptions(**self.read(DrawOptionsSerializer)))
        return self.draw_of(stage, 201)

    @organiser
    @extend_schema(responses={204: None})
    def delete(self, request: Request, stage: Stage) -> Response:
        """Discard a draw that is not published."""
        seating.discard_draw(stage, self.actor)
        return Response(status=204)


class Swap(_Rotation):
    @organiser
    @extend_schema(request=SwapSerializer, responses=DrawSerializer)
    def post(self, request: Request, stage: Stage) -> Response:
        """Swap two entrants' places.

        In a rotation these are seats, until they are published. In other stages they are pools or seeds,
        until either has a score. Two in one Swiss pool trade opponents in the latest game.
        """
        ids = self.read(SwapSerializer)["entrants"]
        if stage.has_colours:
            swap_seats(stage, ids, self.actor)
            return self.draw_of(stage)
        if len(entrants := list(stage.event.entrants.filter(pk__in=ids))) != 2:
            raise Refusal(_("Give the ids of two of this event’s entrants."), field="entrants")
        by_hand.swap_entrants(stage, entrants[0], entrants[1], self.actor)
        return self.answer(DrawSerializer, _pools_as_draw(stage))

    @organiser
    @extend_schema(responses={200: DrawSerializer})
    def delete(self, request: Request, stage: Stage) -> Response:
        """Undo the latest swap or move in pools, Swiss or a knockout."""
        by_hand.undo_by_hand(stage, self.actor)
        return self.answer(DrawSerializer, _pools_as_draw(stage))


class Move(Endpoint):
    @organiser
    @extend_schema(request=MoveInDrawSerializer, responses=DrawSerializer)
    def post(self, request: Request, stage: Stage) -> Response:
        """Move an entrant to another pool, flight or seed, before play begins there.

        A DELETE of `draw/swap` undoes it.
        """
        given = self.read(MoveInDrawSerializer)
        pool = stage.pools.filter(pk=given.get("pool")).first()
        if "pool" in given and pool is None:
            raise Refusal(_("Choose a pool of %(stage)s.") % {"stage": stage}, field="pool")
        by_hand.move_entrant(stage, given["entrant"], self.actor, pool=pool, seed=given.get("seed"))
        return self.answer(DrawSerializer, _pools_as_draw(stage))


class Pin(_Rotation):
    @organiser
    @extend_schema(request=PinSerializer, responses=DrawSerializer)
    def post(self, request: Request, stage: Stage) -> Response:
        """Pin seats, so that another draw leaves them as they are."""
        pins = self.read(PinSerializer)
        pin_seats(stage, pins["entrants"], self.actor, pinned=pins["pinned"])
        return self.draw_of(stage)


class Publish(_Rotation):
    @organiser
    @extend_schema(request=KeepScoresSerializer, responses=DrawSerializer)
    def post(self, request: Request, stage: Stage) -> Response:
        """Publish the seats, and put the games in play."""
        publishing.publish_seats(stage, self.actor, **self.read(KeepScoresSerializer))
        return self.draw_of(stage)

    @organiser
    @extend_schema(responses={200: DrawSerializer})
    def delete(self, request: Request, stage: Stage) -> Response:
        """Take the seats back.

        Scores are kept, and count again wherever the same two meet.
        """
        publishing.unpublish_seats(stage, self.actor)
        return self.draw_of(stage)


class NoShowsPreview(Endpoint):
    @organiser
    @extend_schema(request=RepairOptionsSerializer, responses=RepairSerializer)
    def post(self, request: Request, stage: Stage) -> Response:
        """See who would move to fill the seats of no-shows."""
        return self.answer(RepairSerializer, plan_repair(stage, **self.read(RepairOptionsSerializer)))


class NoShows(Endpoint):
    @organiser
    @extend_schema(responses=RepairsSerializer)
    def get(self, request: Request, stage: Stage) -> Response:
        """See what undoing the last reseating would cost."""
        repairs = {
            "reseatings": len(reseatings(stage)),
            "scores_at_stake": scores_set_aside_by_undo(stage),
        }
        return self.answer(RepairsSerializer, repairs)

    @organiser
    @extend_schema(request=ConfirmedRepairSerializer, responses=RepairSerializer)
    def post(self, request: Request, stage: Stage) -> Response:
        """Reseat a published rotation round those who are marked absent."""
        repair = no_shows.repair_seats(stage, self.actor, **self.read(ConfirmedRepairSerializer))
        return self.answer(RepairSerializer, repair)

    @organiser
    @extend_schema(responses={200: UndoneRepairSerializer})
    def delete(self, request: Request, stage: Stage) -> Response:
        """Undo the last reseating.

        Scores of the games that it brought about stop counting. A GET here counts them beforehand.
        """
        set_aside = scores_set_aside_by_undo(stage)
        no_shows.undo_repair(stage, self.actor)
        return self.answer(UndoneRepairSerializer, {**_draw(stage), "scores_set_aside": set_aside})
