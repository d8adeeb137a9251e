"""Parallel pools as one table, where their order together decides who goes where next."""

from dataclasses import replace

from play.advancing.engine.advancing import Group
from play.advancing.services.qualifying import point_ranges
from play.placings.finishes import finish_of, match_points_lead
from scoring.engine.outlook import Outlook, Reach
from scoring.engine.standings import Standing, Standings, full_count_of
from scoring.services.standings import StageStandings
from seeding.formats.engine.sizes import overall_cuts
from seeding.formats.services.stages import plan_of, stage_after
from tournaments.models import Entrant, Stage


def overall_table(standings: StageStandings) -> Standings[Entrant] | None:
    """By totals per game, but nobody passes someone who is above them in their pool's own table.

    None before the first result, and where each pool's own table is enough.
    """
    if not any(row.games for row in standings.rows):
        return None
    stage, sizes = standings.stage, [len(pool.ranked) for pool in standings.pools]
    following = stage_after(stage) if len(sizes) > 1 else None
    cuts = overall_cuts(plan_of(following) if following else None, sizes, ranked=plan_of(stage).is_ranked)
    if not cuts:
        return None
    groups = finish_of(standings).overall()
    reaches = _reaches(standings, groups)
    own_rows = {row.id: row for row in standings.rows}
    full_count = full_count_of(standings.rows)
    rows: list[Standing[Entrant]] = []
    for group in groups:
        rank = len(rows) + 1
        for each in group:
            row, reach = own_rows[each.entrant], reaches[each.entrant]
            *match_points, points, twenties = (figure * full_count for figure in each.merit)
            outlooks = tuple(
                Outlook(cut, reach.state_at(cut, above_line=rank <= cut and row.games > 0)) for cut in cuts
            )
            rows.append(
                replace(
                    row,
                    rank=rank,
                    scaled_points=points,
                    scaled_twenties=twenties,
                    scaled_match_points=match_points[0] if match_points else row.scaled_match_points,
                    tie_message=None,
                    reach=reach,
                    outlooks=outlooks,
                )
            )
    unsettled = tuple(game for pool in standings.pools for game in pool.unsettled)
    criteria = ("match_points",) * match_points_lead(stage) + ("points", "twenties", "shootout")
    return Standings(tuple(rows), tuple(cuts), criteria, unsettled, full_count)


def _reaches(standings: StageStandings, groups: list[Group]) -> dict[int, Reach]:
    if any(pool.unsettled for pool in standings.pools):
        return _reaches_in_play(standings, groups)
    reaches: dict[int, Reach] = {}
    for group in groups:
        ids, best = frozenset(each.entrant for each in group), len(reaches) + 1
        reaches |= dict.fromkeys(ids, Reach(best, best + len(ids) - 1, ids if len(ids) > 1 else frozenset()))
    return reaches


def _reaches_in_play(standings: StageStandings, groups: list[Group]) -> dict[int, Reach]:
    """By points alone, so that nobody is said to have clinched too early."""
    now = {each.entrant: each.merit[0] for group in groups for each in group}
    if not _points_decide(standings.stage):
        return dict.fromkeys(now, Reach(1, len(now)))
    open_ranges = point_ranges(standings)
    ranges = {entrant: open_ranges.get(entrant, (points, points)) for entrant, points in now.items()}
    return {
        entrant: Reach(
            1 + sum(least > high for least, _most in ranges.values()),
            sum(most >= low for _least, most in ranges.values()),
        )
        for entrant, (low, high) in ranges.items()
    }


def _points_decide(stage: Stage) -> bool:
    """Whether the points of the games still open set limits to everyone's place."""
    return stage.tiebreaks[0] in ("points", "match_points") and stage.bye_points is None
