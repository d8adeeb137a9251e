"""Matches as they were played, and a knockout to play them in."""

from typing import NamedTuple

from scoring.engine.match_rules import MatchRule
from seeding.formats.engine.formats import Kind, StagePlan
from tests.builders.pools import drawn

QUINTE = MatchRule(quinte=True)
SHOOTOUT = MatchRule(rounds=4, shootout=True)


class Example(NamedTuple):
    rule: MatchRule
    # Side A's points in each round of each game.
    games: list[str]
    totals: list[tuple[int, int]]
    # Side B wins any shootout.
    winner: int


EXAMPLES = {
    "a Quinte final with two draws": Example(QUINTE, ["0220", "222", "0202"], [(4, 4), (6, 0), (4, 4)], 0),
    "a level Quinte match": Example(
        QUINTE, ["2010", "1111", "2022", "22"], [(3, 5), (4, 4), (6, 2), (4, 0)], 0
    ),
    "a Quinte match that stops in mid-game": Example(
        QUINTE, ["001", "2200", "00"], [(1, 5), (4, 4), (0, 4)], 1
    ),
    "a Quinte shootout": Example(
        QUINTE, ["222", "000", "1111", "20110211"], [(6, 0), (0, 6), (4, 4), (8, 8)], 1
    ),
    "a Wimbledon finish": Example(MatchRule(9, wimbledon=True), ["2200022002202022"], [(18, 14)], 0),
    "a Wimbledon finish in the deciding game only": Example(
        MatchRule(5, 3, wimbledon=True), ["22002", "000", "220021"], [(6, 4), (0, 6), (7, 5)], 0
    ),
    "four rounds, all played": Example(MatchRule(rounds=4), ["0000"], [(0, 8)], 1),
    "four rounds and extra ones": Example(MatchRule(rounds=4), ["202012"], [(7, 5)], 0),
    "four rounds and a shootout": Example(SHOOTOUT, ["2020"], [(4, 4)], 1),
}


def winners_in(game):
    """As `rounds` and `tap` take them."""
    return game.translate(str.maketrans("210", "a=b"))


def knockout(event, rule, size=2, **plan):
    """Entrant 1 is the top seed. Returns the stage."""
    return drawn(event, size, StagePlan("Playoffs", Kind.KNOCKOUT, match=rule, final=rule, **plan))[0]
