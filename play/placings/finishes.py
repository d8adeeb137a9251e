"""A stage's standings, in the form that the advancing engine reads."""

from collections.abc import Collection
from fractions import Fraction

from play.advancing.engine.advancing import Finisher, Merit, StageFinish
from scoring.engine.standings import Standing
from scoring.services.standings import StageStandings
from seeding.formats.services.stages import plan_of
from tournaments.models import Entrant, Stage


def finish_of(standings: StageStandings, gone: Collection[int] = ()) -> StageFinish:
    plan, indexes = plan_of(standings.stage), [each.pool.position - 1 for each in standings.pools]
    pools = [
        [Finisher(row.id, index, row.rank, _merit(row, standings.stage)) for row in pool.rows if row.rank]
        for index, pool in zip(indexes, standings.pools, strict=True)
    ]
    return StageFinish(pools, plan.is_ranked, standings.shootouts, gone, plan.top_pools, indexes)


def match_points_lead(stage: Stage) -> bool:
    """Whether they come before points, within each pool and so between pools too."""
    return next((key for key in stage.tiebreaks if key in ("points", "match_points")), "") == "match_points"


def _merit(row: Standing[Entrant], stage: Stage) -> Merit:
    totals = (row.match_points, row.points) if match_points_lead(stage) else (row.points,)
    twenties = Fraction(row.twenties, row.counted - row.byes or 1)
    return *(Fraction(total, row.counted or 1) for total in totals), twenties
