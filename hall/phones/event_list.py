"""A tournament's events, as its public page lists them."""

from dataclasses import dataclass

from django.db.models import F

from hall.public.events import shared_event
from hall.public.places import final_places
from tournaments.models import Entrant, Event, Stage, Tournament


@dataclass(frozen=True)
class ListedEvent:
    event: Event
    #: The latest that is published.
    stage: Stage | None
    winners: list[Entrant]

    @property
    def in_play(self) -> bool:
        return self.stage is not None and self.stage.status == Stage.Status.PUBLISHED


def listed_events(tournament: Tournament, epoch: str) -> list[ListedEvent]:
    """Those in play come first, and otherwise the earliest."""
    listed = []
    for event in tournament.events.order_by(F("starts_at").asc(nulls_last=True), "pk"):
        shared = shared_event(event, epoch)
        winners = [each.placing.entrant for each in final_places(shared).values() if each.has_won]
        listed.append(ListedEvent(event, next(reversed(shared.stages), None), winners))
    return sorted(listed, key=lambda each: not each.in_play)
