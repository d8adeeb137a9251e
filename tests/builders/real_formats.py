"""The formats of real events, for the size of field that each had."""

from scoring.engine.match_rules import MatchRule
from seeding.formats.engine.formats import BEST_OF_THREE, Fill, Intake, Kind, StagePlan, Take
from tests.builders.build import ACTOR
from tests.builders.scores import report
from tournaments.models import Game
from tournaments.services.transactions import changing


def each_pool(count):
    return Intake(Take.EACH_POOL, count)


def _morning(pools):
    return StagePlan("Morning", Kind.POOLS, pools=pools)


def _afternoon(*sizes, **settings):
    return StagePlan("Afternoon", Kind.POOLS, pools=len(sizes), sizes=sizes, fill=Fill.BLOCKS, **settings)


#: 2019, with 26 players.
OWEN_SOUND = (
    _morning(3),
    _afternoon(9, 9, 8),
    StagePlan("Top four", Kind.POOLS, each_pool(4), flights=True),
    StagePlan("Final", Kind.KNOCKOUT, Intake(Take.OVERALL, 2), final=MatchRule(11)),
)

#: 2019, with 42 players.
HAMILTON = (
    _morning(4),
    _afternoon(12, 10, 10, 10, by_flight=({"intake": each_pool(3)},)),
    StagePlan(
        "Playoffs",
        Kind.KNOCKOUT,
        each_pool(2),
        flights=True,
        by_flight=({"intake": each_pool(4)},),
        match=BEST_OF_THREE,
        final=BEST_OF_THREE,
    ),
)

#: The playoffs of 2017, here after two flights of six.
LONDON = (
    _afternoon(6, 6),
    StagePlan("Playoffs", Kind.KNOCKOUT, each_pool(4), flights=True, by_flight=({}, {"kind": Kind.POOLS})),
)

#: With 49 players.
EUROPEAN_2018 = (
    StagePlan("Preliminary", Kind.ROTATION, games=12),
    _afternoon(8, 8, 7, 7, 7, 6, 6, top_pools=2),
    StagePlan(
        "Finals",
        Kind.KNOCKOUT,
        each_pool(0),
        flights=True,
        by_flight=({"intake": Intake()},),
        third_place=True,
        crossovers_after=4,
    ),
)


def play_to_form(stage, *, upset=False):
    """The lower number wins every game that is left, or with `upset` the higher."""
    waiting = (
        Game.objects.without_byes().filter(pool__stage=stage, result=None).select_related("side_a", "side_b")
    )
    while games := list(waiting.all()):
        with changing(stage.event.tournament, ACTOR):
            for game in games:
                winner = "a" if (game.side_a.number < game.side_b.number) != upset else "b"
                report(game, winner * ((game.race_to + 1) // 2 if game.race_to else 4))
