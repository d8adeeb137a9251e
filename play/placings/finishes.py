"""A stage's standings, in the form that the advancing engine reads."""

from collections.abc import Collection
from fractions import Fraction

from play.advancing.engine.advancing import Finisher, StageFinish
from scoring.engine.standings import Standing
from scoring.services.standings import StageStandings
from seeding.formats.services.stages import plan_of
from tournaments.models import Entrant


def finish_of(standings: StageStandings, gone: Collection[int] = ()) -> StageFinish:
    pools = [
        [Finisher(row.id, index, row.rank, _merit(row)) for row in pool.rows if row.rank]
        for index, pool in enumerate(standings.pools)
    ]
    return StageFinish(pools, plan_of(standings.stage).is_ranked, standings.shootouts, gone)


def _merit(row: Standing[Entrant]) -> tuple[Fraction, Fraction]:
    games = row.counted or 1
    return Fraction(row.points, games), Fraction(row.twenties, games)
