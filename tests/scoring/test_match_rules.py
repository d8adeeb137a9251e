"""Matches under each rule: the worked examples, and random ones judged by the rules as players tell them."""

import json
from dataclasses import asdict
from itertools import count, product
from random import Random

import pytest

from scoring.engine.checks import check_score
from scoring.engine.match_rules import MatchRule
from scoring.engine.matches import game_rules, most_games, progress
from scoring.engine.rules import Rules
from scoring.engine.scores import Round, Score
from tests.scoring.matches import EXAMPLES

USUAL = Rules(needs_winner=True)
RULES = [
    *(
        MatchRule(race, games, wimbledon=is_on)
        for race, games, is_on in product((1, 5, 9), (1, 3, 5), (0, 1))
    ),
    *(
        MatchRule(rounds=n, best_of=games, **{end: True})
        for n, games, end in product((2, 4), (1, 3), ("shootout", "wimbledon"))
    ),
    MatchRule(rounds=4),
    MatchRule(quinte=True),
    MatchRule(quinte=True, wimbledon=True),
]


def played_out(rule, points):
    """Each game's totals and the winner, given side A's `points` in each round. B wins any shootout."""
    scores = []
    while (winner := progress(rule, winners := [each.winner for each in scores]).winner) is None:
        assert progress(rule, winners).games > len(scores) < most_games(rule)
        rules, rounds = game_rules(USUAL, rule, len(scores) + 1, winners), []
        while not rules.is_over(Score.of_rounds(rounds).points, len(rounds)):
            rounds.append(Round((won := next(points), 2 - won)))
        totals = Score.of_rounds(rounds).points
        shootout = "b" if rules.needs_shootout(totals, len(rounds)) else ""
        check_score(Score(totals, shootout=shootout), rules)
        scores.append(Score(totals, rounds=tuple(rounds), shootout=shootout))
        check_score(scores[-1], rules)
    return [each.points for each in scores], winner


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_a_worked_example_ends_where_it_did(example):
    points = iter("".join(example.games))
    assert played_out(example.rule, map(int, points)) == (example.totals, example.winner)
    assert next(points, None) is None


def quinte_as_told(rule, points):
    """Play stops as soon as no way that the rest could go would change the game, or the match."""

    def sign(number):
        return (number > 0) - (number < 0)

    games, lead = [], 0
    for games_left in (2, 1, 0):
        a = b = 0
        while len(ends := {sign(a - b + swing) for swing in range(a + b - 8, 9 - a - b, 2)}) > 1:
            if {sign(lead + end) for end in ends} in ({1}, {-1}) and not games_left:
                break
            a, b = a + (won := next(points)), b + 2 - won
        games.append((a, b))
        lead += sign(a - b)
        if abs(lead) > games_left:
            return games, int(lead < 0)
    a = b = 0
    while a == b and (rule.wimbledon or a < 8):
        won = next(points) + next(points)
        a, b = a + won, b + 4 - won
    return [*games, (a, b)], int(a <= b)


def series_as_told(rule, points):
    games, wins = [], [0, 0]
    while max(wins) * 2 < rule.best_of:
        is_deciding = wins[0] == wins[1] == rule.best_of // 2
        a = b = 0
        in_pairs = rule.wimbledon and is_deciding and rule.race_to == 1
        for played in count(1):
            a, b = a + (won := next(points)), b + 2 - won
            at_the_end = max(a, b) >= rule.race_to if rule.race_to else played >= rule.rounds
            is_close = min(a, b) >= rule.race_to - 1 if rule.race_to else at_the_end and a == b
            in_pairs = in_pairs or (rule.wimbledon and is_deciding and is_close)
            if at_the_end and (a != b or rule.shootout) and not (in_pairs and played % 2):
                break
        games.append((a, b))
        wins[a <= b] += 1
    return games, wins.index(max(wins))


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: str(rule.description))
def test_random_matches_end_where_the_players_would_stop(rule):
    random = Random(1)
    for _match in range(400 if rule.quinte else 30):
        rounds = random.choices((0, 1, 2), (1, random.choice((1, 12)), 1), k=2000)
        as_told = quinte_as_told if rule.quinte else series_as_told
        assert played_out(rule, iter(rounds)) == as_told(rule, iter(rounds))


def test_a_drawn_game_from_an_earlier_format_is_played_again():
    assert progress(MatchRule(9), [None]).games == 2
    assert progress(MatchRule(9), [None, 1]).winner == 1


def test_the_pad_plays_every_match_as_the_server_does(visit):
    so_far = [list(each) for games in range(5) for each in product((0, 1, None), repeat=games)]
    cases = list(product(RULES, so_far))
    answers = visit("/score/").evaluate(
        """async (text) => {
            const { gameRules, progress } = await import("/static/js/match-rules.js");
            const [usual, cases] = JSON.parse(text);
            return JSON.stringify(cases.map(([rule, winners]) => [
                progress(rule, winners), gameRules(usual, rule, winners.length + 1, winners),
            ]));
        }""",
        json.dumps([asdict(USUAL), [(asdict(rule), winners) for rule, winners in cases]]),
    )
    expected = [
        [asdict(progress(rule, winners)), asdict(game_rules(USUAL, rule, len(winners) + 1, winners))]
        for rule, winners in cases
    ]
    assert json.loads(answers) == json.loads(json.dumps(expected))
