"""A stage's standings, in the form that the advancing engine reads."""

from collections.abc import Collection
from fractions import Fraction

from play.advancing.engine.advancing import Finisher, StageFinish
from scoring.engine.standings import Standing
from scoring.services.standings import StageStandings
from seeding.formats.services.stages import plan_of
from tournaments.models import Entrant


def finish_of(standings: StageStandings, gone: Collection[int] = ()) -> StageFinish:
    plan, indexes = plan_of(standings.stage), [each.pool.position - 1 for each in standings.pools]
    pools = [
        [Finisher(row.id, index, row.rank, _merit(row)) for row in pool.rows if row.rank]
        for index, pool in zip(indexes, standings.pools, strict=True)
    ]
    return StageFinish(pools, plan.is_ranked, standings.shootouts, gone, plan.top_pools, indexes)


def _merit(row: Standing[Entrant]) -> tuple[Fraction, Fraction]:
    return Fraction(row.points, row.counted or 1), Fraction(row.twenties, row.counted - row.byes or 1)
