import json
from itertools import product
from pathlib import Path

import pytest

from scoring.engine.checks import ImpossibleScore, check_score, queries
from scoring.engine.reading import read_score
from scoring.engine.rules import ROUND_RESULTS, Rules, discs_a_side, standing_points
from scoring.engine.scores import Round, Score

TABLE = json.loads(Path(__file__).with_name("score_examples.json").read_text(encoding="utf-8"))
EXAMPLES = TABLE["examples"]
TRADITIONAL = Rules(**TABLE["rules"]["traditional"])


def rounds_of(example):
    def one(text):
        points, _, twenties = text.partition("/")
        pairs = (pair.split("-") for pair in (points, twenties or "0-0"))
        return Round(*(tuple(None if each == "?" else int(each) for each in pair) for pair in pairs))

    unplayed = {"x": Round((1, 1), (0, 0), played=False), "o": Round((0, 0), (0, 0), played=False)}
    return [unplayed.get(text) or one(text) for text in example["rounds"].split()]


def fault_in(score, rules):
    try:
        check_score(score, rules)
    except ImpossibleScore as error:
        return error.code
    return None


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_the_server_gives_the_answer_in_the_table(example):
    rules = Rules(**TABLE["rules"][example["rules"]])
    score = Score.of_rounds(rounds_of(example), finished=False)
    assert fault_in(score, rules) == example["fault"]
    assert rules.is_over(score.points, len(score.rounds)) == example["over"]
    assert [query.message.split(":")[0] for query in queries(score, rules)] == [
        f"Round {number}" for number in example["queried"]
    ]


def test_the_pad_gives_the_answers_in_the_table(visit):
    cases = [
        ([vars(each) for each in rounds_of(example)], TABLE["rules"][example["rules"]])
        for example in EXAMPLES
    ]
    answers = visit("/score/").evaluate(
        """async (text) => {
            const { fault, isOver, queries } = await import("/static/js/score-rules.js");
            return JSON.parse(text).map(([rounds, rules]) => [
                fault(rounds, rules)?.code ?? null,
                isOver(rounds, rules),
                queries(rounds).map((query) => query.round),
            ]);
        }""",
        json.dumps(cases),
    )
    assert answers == [[example["fault"], example["over"], example["queried"]] for example in EXAMPLES]


@pytest.mark.parametrize("example", TABLE["forfeits"], ids=str)
def test_a_forfeit_gives_one_side_the_game_or_neither(example):
    score = Score(tuple(example["points"]), (0, 0), forfeit=True)
    assert (fault_in(score, Rules(**TABLE["rules"][example["rules"]])) is None) == example["possible"]
    assert (score.winner is None) == example["double"]


@pytest.mark.parametrize(
    "name", [name for name in TABLE["rules"] if name not in ("traditional", "no points unplayed")]
)
def test_totals_are_possible_exactly_when_some_rounds_lead_to_them(name):
    rules = Rules(**TABLE["rules"][name])
    in_play, endings = {(0, 0)}, set()
    for played in range(1, 16):
        reached = {(a + first, b + second) for a, b in in_play for first, second in ROUND_RESULTS}
        endings |= {points for points in reached if rules.is_over(points, played)}
        in_play = reached - endings
    tried = set(product(range(-1, 15), repeat=2))
    scores = [Score(points, shootout=shootout) for points in tried for shootout in ("", "b")]
    possible = [score for score in scores if fault_in(score, rules) is None]
    assert sorted(score.points for score in possible) == sorted(endings & tried)
    assert all(score.winner is not None for score in possible) == rules.needs_winner


@pytest.mark.parametrize(
    ("score", "rules", "cause"),
    [
        (Score((6, 3)), Rules(), "A game shares out 8 points, so it cannot end 6–3."),
        (Score((6, 2), (33, 0)), Rules(), "A side with 8 discs a round cannot have 33 20s in this game."),
        (Score((8, 6)), Rules(target=9), "Neither side has reached 9."),
        (Score((9, 9)), Rules(target=9), "Level at 9–9: this game needs an extra round."),
        (Score.of_rounds([Round((2, 0))]), Rules(), "A game has 4 rounds, and this has 1."),
        (Score((2, 0), finished=False), Rules(), "An unfinished game needs the rounds played so far."),
        (
            Score.of_rounds([Round((2, 0), (3, 0)), Round((2, 0), (None, 0))], finished=False),
            Rules(),
            "Round 2: give a side’s 20s for every round or for none.",
        ),
        (Score((103, 40)), TRADITIONAL, "Totals are multiples of 5, so a game cannot end 103–40."),
        (Score((105, 100)), TRADITIONAL, "Only one side can reach 100, so a game cannot end 105–100."),
        (Score((105, 35), (1, 2)), TRADITIONAL, "A side with 2 20s has more than 35 points."),
        (
            Score.of_rounds([Round((80, 0), (0, 0)), Round((0, 10), (0, 0)), Round((20, 15), (1, 0))]),
            TRADITIONAL,
            "Round 3: a 20 that would finish the game is not added. "
            "It stays in the hole, and joins the count.",
        ),
        (Score((4, 4)), Rules(**TABLE["rules"]["shootout"]), "Level at 4–4: say who won the shootout."),
        (
            Score((5, 3), shootout="a"),
            Rules(**TABLE["rules"]["shootout"]),
            "This game has no shootout at 5–3.",
        ),
        (Score((4, 2)), Rules(**TABLE["rules"]["quinte"]), "The game is not decided at 4–2."),
        (
            Score((10, 8)),
            Rules(**TABLE["rules"]["wimbledon to 9"]),
            "This game can end only after an even number of rounds, so it goes on from 10–8.",
        ),
        (Score((400, 40)), TRADITIONAL, "The game would have been over before 400–40."),
    ],
)
def test_an_impossible_score_is_refused_with_its_cause(score, rules, cause):
    with pytest.raises(ImpossibleScore) as refusal:
        check_score(score, rules)
    assert str(refusal.value) == cause


def test_the_discs_depend_on_division_and_category():
    kinds = product(["competitive", "cues", "youth"], [False, True])
    assert [discs_a_side("tournament", division, doubles=doubles) for division, doubles in kinds] == [
        8,
        12,
        6,
        10,
        6,
        12,
    ]


def test_the_winner_of_a_traditional_game_takes_two_points():
    assert standing_points(Score((60, 105)), TRADITIONAL) == (0, 2)


@pytest.mark.parametrize(
    "body",
    [
        [],
        {},
        {"rounds": "four"},
        {"rounds": [[2, 0]]},
        {"points": [6]},
        {"points": [6, None]},
        {"points": [6.0, 2]},
        {"points": [True, 7]},
        {"points": [6, 2], "twenties": "many"},
        {"points": [6, 2], "finished": "no"},
        {"points": [4, 4], "shootout": 0},
        {"points": [4, 4], "shootout": ["a"]},
        {"rounds": [{"points": [2, 0]}], "finished": False, "step": -1},
    ],
)
def test_a_malformed_score_is_refused(body):
    with pytest.raises(ImpossibleScore):
        read_score(body)


@pytest.mark.parametrize("totals", [{"points": [6, 2]}, {"twenties": [5, 0]}])
def test_totals_sent_beside_rounds_must_be_their_sum(totals):
    score = read_score({"rounds": [{"points": [2, 0], "twenties": [1, 0]}] * 4, **totals})
    assert fault_in(score, Rules()) == "sum"
