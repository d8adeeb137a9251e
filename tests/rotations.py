"""Rotations for tests, made through the real services."""

from seeding.services.programmes import add_event
from seeding.services.rotation import DrawOptions, draw_seats, publish_seats
from tests import build
from tournaments.models import Seat


def planned(tournament, entrants, games=10, **event_fields):
    """The first stage of a WCC singles event with that many rated entrants, not yet drawn."""
    event = add_event(tournament, "wcc-singles", build.ACTOR, games=games, **event_fields)
    build.entrants(event, entrants)
    return event.stages.first()


def published(tournament, entrants, games=10, method="wcc", **event_fields):
    stage = planned(tournament, entrants, games, **event_fields)
    draw_seats(stage, build.ACTOR, DrawOptions(method=method, seed=1))
    publish_seats(stage, build.ACTOR)
    return stage


def seating(stage):
    """Each entrant, by (table, direction)."""
    seats = Seat.objects.filter(pool__stage=stage).select_related("entrant")
    return {(seat.table, seat.moves): seat.entrant for seat in seats}
