"""Taking in a stage that was played elsewhere."""

from collections.abc import Sequence

from play.day.draws import new_attempt
from play.day.games import game_row
from play.layout.outputs import LaidGame
from play.models import Finish
from seeding.pairing.draws import DrawnPool
from tournaments.models import Game, Pool, Stage


def record_played_stage(stage: Stage, pools: Sequence[DrawnPool]) -> list[list[Game]]:
    """Store its draw as finished, and its games where they were played. Returns each pool's games.

    Call this inside `changing`, and record a change to the event: reconciling adds the seats and the status.
    """
    draw = new_attempt(stage, pools)
    draw.save()
    games = []
    for index, drawn in enumerate(pools):
        pool = Pool.objects.create(stage=stage, position=index + 1)
        games.append(
            Game.objects.bulk_create(game_row(LaidGame(index, each), pool=pool) for each in drawn.games)
        )
    Finish.objects.create(draw=draw, waived=[str(game.pk) for own in games for game in own])
    return games
