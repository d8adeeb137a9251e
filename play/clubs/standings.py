"""Each club's total, and what it scored against each other club."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from play.day.draws import draw_in_force
from play.models import Arrival
from scoring.engine.standings import Standing
from scoring.services.standings import StageStandings
from tournaments.models import Entrant, Stage
from tournaments.names import fold


@dataclass(frozen=True)
class Against:
    """All the games between two clubs' members."""

    name: str
    games: int
    points: int
    points_against: int


@dataclass(frozen=True)
class ClubStanding:
    rank: int
    name: str
    points: int
    twenties: int
    games: int
    # Most points first.
    members: list[Standing[Entrant]]
    # One for every club in the order of the table, with None for this one.
    squares: list[Against | None]

    @property
    def against(self) -> list[Against]:
        return [each for each in self.squares if each]


def club_table(standings: StageStandings) -> list[ClubStanding]:
    """By points and then 20s. These are real totals, and include those of a member who has left."""
    if not standings.stage.has_club_teams:
        return []
    names, clubs = dict[str, str](), defaultdict[str, list[Standing[Entrant]]](list)
    entered_for = _clubs_as_drawn(standings.stage)
    for row in sorted(standings.rows, key=lambda each: each.entrant.number):
        if not row.stand_in and (name := entered_for.get(row.id)):
            names.setdefault(fold(name), name)
            clubs[fold(name)].append(row)
    totals = {
        key: (sum(row.points for row in rows), sum(row.twenties for row in rows))
        for key, rows in clubs.items()
    }
    order = sorted(sorted(clubs), key=totals.__getitem__, reverse=True)
    games, points = _between(clubs)
    return [
        ClubStanding(
            1 + sum(each > totals[key] for each in totals.values()),
            names[key],
            *totals[key],
            sum(row.games for row in clubs[key]),
            sorted(clubs[key], key=lambda row: -row.points),
            [
                Against(names[other], games[key, other], points[key, other], points[other, key])
                if other != key
                else None
                for other in order
            ],
        )
        for key in order
    ]


def _clubs_as_drawn(stage: Stage) -> dict[int, str]:
    """So that someone who changes club next season takes no old points with them."""
    if (draw := draw_in_force(stage)) is None:
        return {}
    late = Arrival.objects.filter(draw__stage=stage, draw__attempt=draw.attempt, revoked=False)
    drawn = {place.entrant: place.club for pool in draw.drawn for place in pool.places}
    return drawn | dict(late.values_list("entrant", "club"))


def _between(
    clubs: Mapping[str, list[Standing[Entrant]]],
) -> tuple[Counter[tuple[str, str]], Counter[tuple[str, str]]]:
    """The games that one club has played against another, and the points that it took from them."""
    club_of = {row.id: key for key, rows in clubs.items() for row in rows}
    games, points = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for key, rows in clubs.items():
        for opponent, scored, _twenties in (game for row in rows for game in row.played):
            if opponent in club_of:
                games[key, club_of[opponent]] += 1
                points[key, club_of[opponent]] += scored
    return games, points
