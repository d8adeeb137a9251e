"""Recording how a tie was broken at the board."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from scoring.models import Shootout, ShootoutPlace
from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Entrant, Seat, Stage
from tournaments.services.transactions import Actor, changing

COIN_TOSSED = MessageType(
    "shootout.coin_tossed", "%(stage)s, coin toss: %(places)s", action="shootout.recorded"
)
RECORDED = MessageType("shootout.recorded", "%(stage)s, shootout: %(places)s")
REMOVED = MessageType("shootout.removed", "Removed a shootout from %(stage)s: %(places)s")


def record_shootout(
    stage: Stage, actor: Actor, *, places: Mapping[Entrant, int], coin_toss: bool = False
) -> Shootout:
    """`places` gives 1 to the winner. Any who share a place stay level until another is recorded.

    It counts only among entrants whom the earlier criteria leave level, and a later one overrides it.
    """
    if len(set(places.values())) < 2:
        raise Refusal(_("A shootout has to put at least one entrant ahead of another."))
    with changing(stage.event.tournament, actor) as change:
        if Seat.objects.filter(pool__stage=stage, entrant__in=list(places)).count() != len(places):
            raise Refusal(_("Everyone in a shootout must have played in %(stage)s.") % {"stage": stage})
        shootout = Shootout.objects.create(stage=stage, coin_toss=coin_toss)
        order = sorted(places.values())
        rows = ShootoutPlace.objects.bulk_create(
            ShootoutPlace(shootout=shootout, entrant=entrant, place=order.index(place) + 1)
            for entrant, place in sorted(places.items(), key=lambda item: item[1])
        )
        news = COIN_TOSSED if coin_toss else RECORDED
        change.record(news(stage=stage, places=rows), event=stage.event)
        return shootout


def remove_shootout(shootout: Shootout, actor: Actor) -> None:
    stage = shootout.stage
    with changing(stage.event.tournament, actor) as change:
        news = REMOVED(stage=stage, places=list(shootout.places.all()))
        shootout.delete()
        change.record(news, event=stage.event)
