"""Pools and Swiss stages for tests, made through the real services."""

from dataclasses import replace

from play.advancing.services.qualifying import Choices
from play.advancing.services.stage_draws import draw_stage
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import Kind, StagePlan
from seeding.formats.services.stages import apply_format
from tests.builders import build, scores
from tournaments.models import Game

ROUND_ROBIN = StagePlan("Round robin", Kind.POOLS, tiebreaks=("points", "head_to_head", "twenties"))
SWISS = StagePlan("Swiss", Kind.SWISS, games=3, bye_points=4)


def drawn(event, size, plan=ROUND_ROBIN, *later, **changes):
    """The published first stage of `event`, and its entrants, strongest first."""
    entrants = build.entrants(event, size)
    stage = apply_format(event, (replace(plan, **changes), *later), build.ACTOR)[0]
    draw_stage(stage, build.ACTOR, Choices(seed=1))
    stage.refresh_from_db()
    return stage, entrants


def games_in(stage):
    return Game.objects.filter(pool__stage=stage)


def play(stage, through=99, score=(5, 3)):
    for game in games_in(stage).without_byes().filter(number__lte=through, result=None):
        scores.report(game, score)


def schedule(stage):
    """Everything about the games that an undo must bring back."""
    return set(games_in(stage).values_list("id", "table", "wave", "result__report"))


def row(stage, entrant):
    stage.refresh_from_db()
    return stage_standings(stage).row_of(entrant.pk)
