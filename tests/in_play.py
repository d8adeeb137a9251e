"""A rotation of named entrants, and results to play it with."""

from random import Random

from seeding.services.rotation import DrawOptions, draw_seats, publish_seats
from tests import build
from tests.scores import report
from tournaments.models import Game, Pool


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
