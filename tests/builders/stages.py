"""Short first stages whose standings are easy to arrange."""

from dataclasses import replace

from seeding.formats.engine.formats import Fill, Intake, Kind, StagePlan, Take
from seeding.formats.services.stages import apply_format
from tests.builders import build
from tests.builders.scores import report
from tournaments.models import Game, Seat, Stage

TOP_FOUR = StagePlan("Top 4", Kind.POOLS, Intake(Take.OVERALL, 4), pools=2, fill=Fill.ALTERNATE)
FINAL_POOL = replace(TOP_FOUR, pools=1)
KNOCKOUT = StagePlan("Knockout", Kind.KNOCKOUT, third_place=True)
PRELIMINARY = StagePlan("Preliminary", Kind.POOLS)


def preliminary(event, twenties, *later, missing=()):
    """Entrant 1 draws 4–4 with 2, 3 with 4 and so on, so their `twenties` rank them. Returns the stages.

    The games of the entrants numbered in `missing` have no result.
    """
    field = build.entrants(event, len(twenties))
    pairs = list(zip(field[::2], field[1::2], strict=True))
    pool = build.pool_in_play(event, field, [(1, n, *pair) for n, pair in enumerate(pairs, 1)])
    stages = apply_format(event, (PRELIMINARY, *later), build.ACTOR)
    for first, second in pairs:
        if not {first.number, second.number} & set(missing):
            report(game_of(pool.stage, first.number), (4, 4), twenties[first.number - 1 : second.number])
    return stages


def falling(count):
    return tuple(range(30, 30 - count, -1))


def game_of(stage, number):
    entrant = stage.event.entrants.get(number=number)
    return Game.objects.filter(pool__stage=stage).of(entrant).first()


def entrant(stage, number):
    return stage.event.entrants.get(number=number)


def line_up(stage):
    seats = Seat.objects.filter(pool__stage=stage).order_by("pool__position", "position")
    pools = {}
    for pool, number in seats.values_list("pool__name", "entrant__number"):
        pools.setdefault(pool, []).append(number)
    return list(pools.values())


def status(stage):
    return Stage.objects.get(pk=stage.pk).status
