"""Crokinole Reference's "Matches" and "Results" layouts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from uuid import UUID

from exchange.exports.editions import Edition
from play.schedules.brackets import BracketMatch, stage_brackets
from scoring.engine.rules import TRADITIONAL
from scoring.engine.scores import SIDES, Round, Score, twenties_by_round
from scoring.models import Dispute, Result
from scoring.services.games import final_result
from tournaments.models import Event, Game, Pool, Side, Stage
from tournaments.sheets.writing import Sheet, Value

_ROUND_COLUMNS = 20
_DIVISIONS = {
    "competitive": "Competitive-Fingers",
    "recreational": "Recreational-Fingers",
    "cues": "Competitive-Cues",
    "youth": "Youth-Fingers",
}


@dataclass(frozen=True)
class _Group:
    """Games under one stage and pool of the layouts, in which a knockout match is a pool of two."""

    stage: str
    pool: str
    games: list[Game]


def _pool_label(pool: Pool, pools: int) -> str:
    return pool.name if pools > 1 else "All"


def _match_group(match: BracketMatch, flight: str, *, held: bool) -> _Group:
    """A match is named by its seeds, but a final is "1v2" and a third-place match "3v4", whoever plays.

    Seeds are ranks, so while those are held back a match goes by its place in the bracket.
    """
    slot, heading = match.slot, match.slot.heading
    seeds = sorted(line.seed or 0 for line in match.lines)
    label = "v".join(map(str, [slot.winner_place, slot.loser_place] if slot.winner_place else seeds))
    if held and not slot.winner_place:
        label = slot.key
    stage = heading if "final" in heading.lower() else f"Knockout {heading}"
    return _Group(stage, f"{flight} {label}".strip(), match.games)


def _groups(edition: Edition, stage: Stage) -> list[_Group]:
    by_pool = defaultdict(list)
    for game in edition.games(stage):
        by_pool[game.pool].append(game)
    return _match_groups(edition, stage) + [
        _Group(stage.name, _pool_label(pool, len(by_pool)), games)
        for pool, games in by_pool.items()
        if not stage.flight(pool.position).is_bracket
    ]


def _match_groups(edition: Edition, stage: Stage) -> list[_Group]:
    brackets = stage_brackets(stage)
    named = len(brackets) > 1 or not stage.is_bracket
    return [
        _match_group(match, bracket.pool.name if named else "", held=edition.held)
        for bracket in brackets
        for match in bracket.matches
    ]


def _as_counted(result: Result, event: Event) -> Score:
    """The layouts know only rounds of two points, so a traditional game goes in as the standings count it."""
    if event.rule_set == TRADITIONAL:
        return Score((result.points_a, result.points_b), result.score.twenties, forfeit=result.score.forfeit)
    return result.score


def _claims(event: Event) -> dict[UUID, list[Score]]:
    claims = defaultdict(list)
    open_disputes = Dispute.objects.filter(game__pool__stage__event=event, settled_by=None)
    for dispute in open_disputes.select_related("report"):
        if score := dispute.report.score:
            claims[dispute.game_id].append(score)
    return claims


def _accounts(game: Game, event: Event, claims: list[Score]) -> list[Score]:
    """What goes on each side's card, with side A first. Disputed points with no result stay disputed."""
    if result := final_result(game):
        return [_as_counted(result, event)] * 2
    points = [Score(each.points, rounds=tuple(Round(one.points) for one in each.rounds)) for each in claims]
    return claims[:2] if len(claims) > 1 and not points[0].agrees_with(points[1]) else []


def _card(edition: Edition, game: Game, side: int, score: Score) -> Iterator[list[Value]]:
    names = ["/".join(name for pk in each for name in edition.players[pk]) for each in game.line_up_ids]
    first = "First" if game.first_shot == Side.values[side] else "Hammer" if game.first_shot else ""
    comment = "Forfeit" if score.forfeit else "Won shootout" if score.shootout == SIDES[side] else ""
    start: list[Value] = [game.number, game.table, None, names[side], names[1 - side], first, comment]
    yield [*start, "Pts", score.points[side], *(each.points[side] for each in score.rounds)]
    by_round = score.rounds if twenties_by_round(score.rounds, side) is not None else ()
    yield [*start, "20s", score.twenties[side], *(each.twenties[side] for each in by_round)]


def matches(edition: Edition) -> Sheet:
    event, claims = edition.event, _claims(edition.event)
    about = [event.tournament.date.isoformat(), event.tournament.name, *_kind(event)]
    rows: list[list[Value]] = [
        ["Public", *about, group.stage, group.pool, *line]
        for stage in edition.stages
        for group in _groups(edition, stage)
        for game in group.games
        for side, score in enumerate(_accounts(game, event, claims[game.pk]))
        for line in _card(edition, game, side, score)
    ]
    header = ["Inclusion", "Date", "Tournament", "Division", "Category", "Stage", "Pool", "StageGame"]
    header += ["Board", "Position", "Player", "Opponent", "First/Hammer", "Comment", "Pts/20s", "Total"]
    rounds = max([_ROUND_COLUMNS, *(len(row) - len(header) for row in rows)])
    header += [f"Round{number}" for number in range(1, rounds + 1)]
    return Sheet("Matches", header, [[*row, *[None] * (len(header) - len(row))] for row in rows])


def _kind(event: Event) -> list[str]:
    return [_DIVISIONS[event.division], event.category.title()]


@dataclass(frozen=True)
class _Ranking:
    """A row of the Results layout."""

    entrant_id: int
    rank: int | None
    classification: str = "Scores"
    stage: str = ""
    pool: str = ""
    # Games, points and 20s.
    figures: tuple[Value, Value, Value] = (None, None, None)


def _pool_rankings(edition: Edition) -> Iterator[_Ranking]:
    for each in edition.standings:
        for pool in each.pools:
            label = _pool_label(pool.pool, len(each.pools) + each.stage.has_brackets)
            for row in pool.rows:
                if row.games and not row.stand_in:
                    figures = row.games, row.points, row.twenties
                    yield _Ranking(row.id, row.rank, stage=each.stage.name, pool=label, figures=figures)


def _knockout_rankings(edition: Edition) -> Iterator[_Ranking]:
    """Each game has its own lines. Those of a longer match are "Final G1", "Final G2" and so on."""
    for group in (group for each in edition.standings for group in _match_groups(edition, each.stage)):
        for game in group.games:
            if result := final_result(game):
                stage = f"{group.stage} G{game.number}" if len(group.games) > 1 else group.stage
                score = _as_counted(result, edition.event)
                for side, pk in enumerate(game.entrant_ids):
                    figures = 1, score.points[side], score.twenties[side]
                    # A drawn game has two firsts, and one that both forfeit has none.
                    rank = 1 if score.winner == side or (score.winner is None and not score.forfeit) else 2
                    yield _Ranking(pk, rank, "Scores", stage, group.pool, figures)


def results(edition: Edition) -> Sheet:
    """A doubles team has a row for each partner. Final ranks are given once the event is finished."""
    event, outcome = edition.event, edition.results
    lines = [*_pool_rankings(edition), *_knockout_rankings(edition)]
    if outcome and outcome.final:
        lines += [_Ranking(each.entrant.pk, each.place, "Final Rank") for each in outcome.placings]
    about = [event.tournament.date.isoformat(), event.tournament.name, None, *_kind(event), None]
    rows: list[list[Value]] = []
    for line in lines:
        players = edition.players[line.entrant_id]
        team = "/".join(players) if event.is_doubles else None
        start = ["Public", line.classification, *about, line.stage, line.pool]
        rows += [[*start, player, *line.figures, line.rank, team, None] for player in players]
    header = ["Inclusion", "Classification", "Date", "Tournament", "League", "Division", "Category"]
    header += ["Format", "Stage", "Pool", "Player", "Games", "Pts", "20s", "Rank", "Team", "Comment"]
    return Sheet("Results", header, rows)
