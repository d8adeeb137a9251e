"""Rotations for tests, made through the real services.

`planned` and `published` add a whole WCC event to a tournament. `drawn_rotation` and `rotation_in_play` give
an event a rotation as its only stage.
"""

from random import Random

from play.rotation.services.publishing import publish_seats
from seeding.formats.services.programmes import add_event
from seeding.rotation.services.seating import DrawOptions, draw_seats
from tests.builders import build
from tests.builders.scores import report
from tournaments.models import Game, Pool, Seat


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


def drawn_rotation(event, entrants, games=3):
    """`entrants` is a number or a list of names. Returns the stage, not yet published."""
    build.entrants(event, entrants)
    stage = build.stage(event, games=games)
    draw_seats(stage, build.ACTOR, DrawOptions(method="random", seed=1))
    return stage


def rotation_in_play(event, entrants, games=3, cuts=()):
    stage = drawn_rotation(event, entrants, games)
    publish_seats(stage, build.ACTOR)
    Pool.objects.filter(stage=stage).update(cuts=list(cuts))
    return stage


def games_of(stage, **conditions):
    games = Game.objects.filter(pool__stage=stage, **conditions).without_byes().with_names()
    return list(games.select_related("pool__stage__event__tournament"))


def play(stage, numbers):
    """Report the games with these numbers, with scores that are the same in every run."""
    random = Random(1)
    for game in games_of(stage, number__in=numbers, result=None):
        points = random.randint(0, 8)
        report(game, (points, 8 - points), (random.randint(0, 12), random.randint(0, 12)))
