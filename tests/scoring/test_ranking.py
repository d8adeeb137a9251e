"""The standings engine. Entrants are letters, and "AB 6-2/3-1" is a game with its points and 20s."""

from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.engine.criteria import ShootoutOrder, UnknownCriterion
from scoring.engine.standings import pool_table, twenties_race
from scoring.engine.tally import Meeting, Member, Policy

POOL_CRITERIA = ("points", "head_to_head", "twenties", "shootout")


def meeting(text, number=1):
    sides, _, score = text.partition(" ")
    first, second = (None if side == "-" else ord(side) for side in sides)
    figures = [tuple(map(int, pair.split("-"))) for pair in score.split("/") if pair]
    return Meeting(sides, number, first, second, *figures)


def table(names, games, *, marks=None, cuts=(), shootouts=(), final=False, **policy):
    members = [Member(ord(name), name, **(marks or {}).get(name, {})) for name in names]
    meetings = [meeting(game) if isinstance(game, str) else game for game in games]
    return pool_table(members, meetings, Policy(**policy), cuts=cuts, shootouts=shootouts, final=final)


def order(found):
    return " ".join(f"{row.rank or '-'}{row.entrant}" for row in found.rows)


def row(found, name):
    return found.row_of(ord(name))


def shootout(names, **options):
    return ShootoutOrder(
        {ord(name): place for place, level in enumerate(names.split(), 1) for name in level}, **options
    )


def spread(name, points, games):
    """Games against outsiders that add up to `points`."""
    each, extra = divmod(points, games)
    return [f"{name}z {each + (n < extra)}-{8 - each - (n < extra)}" for n in range(games)]


def test_a_game_not_yet_played_is_no_draw():
    found = table("ABCD", ["AB 6-2", "CD", "AC", "BD"])
    assert [(each.entrant, each.games, each.points) for each in found.rows] == [
        ("A", 1, 6),
        ("B", 1, 2),
        ("C", 0, 0),
        ("D", 0, 0),
    ]


@given(st.permutations("ABCD"), st.permutations(range(6)))
def test_a_circle_of_wins_is_settled_by_twenties_whatever_the_order_of_the_rows(names, shuffle):
    games = ["AB 5-3/4-3", "BC 5-3/3-3", "CA 5-3/3-4", "AD 6-2/4-0", "BD 6-2/3-0", "CD 6-2/4-0"]
    found = table(names, [games[n] for n in shuffle], tiebreaks=POOL_CRITERIA)
    assert order(found) == "1A 2C 3B 4D"
    assert (
        row(found, "C").tie == "Level on points and head-to-head points; placed by 20s (10 against 12 and 9)."
    )
    assert row(found, "D").tie == ""


def test_match_points_rank_a_narrow_winner_above_a_heavy_scorer():
    found = table("ABC", ["AB 5-3", "AC 4-4", "BC 8-0"], tiebreaks=["match_points", "points"])
    figures = [(each.entrant, each.match_points, each.draws, each.points) for each in found.rows]
    assert figures == [("A", 3, 1, 9), ("B", 2, 0, 11), ("C", 1, 1, 4)]


@pytest.mark.parametrize(("bye_points", "earned"), [(None, 0), (0, 0), (4, 1), (8, 2)])
def test_a_bye_earns_the_match_points_of_its_score_and_a_double_forfeit_none(bye_points, earned):
    assert row(table("AB", ["AB 0-0", "A-"], bye_points=bye_points), "A").match_points == earned


def test_totals_from_fewer_games_are_scaled_exactly():
    found = table("ABCD", spread("A", 52, 10) + spread("B", 47, 9) + spread("C", 45, 9) + spread("D", 50, 10))
    assert order(found) == "1B 2A 3C 3D"
    ahead = row(found, "B")
    assert (ahead.points, ahead.scaled_points, ahead.scaled_points_text) == (47, Fraction(470, 9), "52.22")
    assert row(found, "D").tie == "Level on points and 20s."


def test_plain_totals_order_a_stage_in_play():
    games = [*spread("A", 10, 2), "Bz 8-0", "Bz"]
    assert order(table("AB", games)) == "1A 2B"
    assert order(table("AB", games, final=True)) == "1B 2A"


def test_a_game_missed_by_arriving_late_counts_as_nothing():
    assert order(table("AB", ["Az 8-0", *spread("B", 9, 2)], marks={"A": {"games_missed": 1}})) == "1B 2A"


def test_head_to_head_is_skipped_unless_all_have_met():
    found = table("ABC", ["AB 6-2/1-2", "Az 2-6", "Bz 6-2", *spread("C", 8, 2)], tiebreaks=POOL_CRITERIA)
    assert order(found) == "1B 2A 3C"
    assert "have not all met" in row(found, "B").tie


def test_head_to_head_listed_again_applies_to_the_smaller_group():
    games = ["AB 3-5", "AC 4-4", "BC 2-6", "Az 5-3", "Bz 5-3", "Cz 2-6"]
    assert order(table("ABC", games, tiebreaks=["points", "head_to_head"])) == "1C 2A 2B"
    assert order(table("ABC", games, tiebreaks=["points", "head_to_head", "head_to_head"])) == "1C 2B 3A"


@pytest.mark.parametrize(
    ("criterion", "expected"),
    [
        ("head_to_head_twenties", "1B 2A"),
        ("wins", "1A 2B"),
        ("opponents_points", "1B 2A"),
        ("twenties", "1A 2B"),
    ],
)
def test_each_criterion_splits_a_tie(criterion, expected):
    games = ["AB 4-4/1-2", "AC 5-3/9-0", "AC 5-3", "BD 8-0", "BD 2-6", "Dz 5-3"]
    assert order(table("ABCD", games, tiebreaks=["points", criterion]))[:5] == expected


def test_an_unknown_criterion_is_named():
    with pytest.raises(UnknownCriterion, match="“luck”"):
        table("AB", [], tiebreaks=["luck"])


def test_someone_who_left_is_last_and_out_of_every_tie():
    games = ["AB 5-3", "AF 3-5", "BF 5-3"]
    found = table("ABF", games, marks={"F": {"left": True}}, tiebreaks=POOL_CRITERIA)
    assert order(found) == "1A 2B -F"
    assert row(found, "A").tie == "Level on points; placed by head-to-head points (5 against 3)."


def test_the_games_of_someone_who_left_can_be_voided():
    found = table("ABF", ["AB 3-5", "AF 8-0", "BF"], marks={"F": {"left": True}}, withdrawals="void")
    assert [(each.entrant, each.games, each.points) for each in found.rows] == [
        ("B", 1, 5),
        ("A", 1, 3),
        ("F", 0, 0),
    ]


def test_games_against_a_stand_in_count_but_the_stand_in_has_no_rank():
    found = table("AS", ["AS 2-6"], marks={"S": {"stand_in": True}})
    assert (order(found), row(found, "A").points) == ("1A -S", 2)


def test_a_bye_award_shows_once_play_has_reached_it():
    games = [meeting("AB 6-2", 1), meeting("C-", 1), meeting("BC", 2), meeting("A-", 2)]
    found = table("ABC", games, bye_points=4)
    assert [(each.entrant, each.points) for each in found.rows] == [("A", 6), ("C", 4), ("B", 2)]


def test_shootouts_are_asked_for_only_across_a_cut_and_repeat_until_decided():
    def level(*shootouts):
        return table("ABCD", ["AB 4-4", "CD 4-4"], cuts=[2], shootouts=shootouts)

    def needed(found):
        return "".join(each.entrant for each in found.rows if each.outlook.state == "shootout")

    assert needed(level()) == "ABCD"
    assert needed(level(shootout("D BC A"))) == "BC"
    assert needed(level(shootout("AD BC"))) == ""
    found = level(shootout("D BC A"), shootout("C B", coin_toss=True))
    assert order(found) == "1D 2C 3B 4A"
    assert row(found, "C").tie == "Level on points and 20s; placed by a coin toss."


def test_someone_who_can_still_be_caught_is_only_provisionally_through():
    games = [*spread("A", 60, 10), *spread("B", 48, 10), *spread("C", 42, 9), "Cz", *spread("D", 20, 9), "Dz"]
    found = table("ABCD", games, cuts=[2])
    assert [each.outlook.state for each in found.rows] == ["clinched", "provisional", "chasing", "out"]
    assert (row(found, "C").outlook.behind, row(found, "C").outlook.to_be_sure) == (6, 7)
    assert [game.id for game in found.deciding_games()] == ["Cz"]


def test_a_dispute_decides_only_if_its_claim_could_change_the_cut():
    def deciding(claim):
        return table("AB", [meeting("Az 6-2")._replace(claims=(claim,)), "Bz 4-4"], cuts=[1]).deciding_games()

    assert (len(deciding((5, 3))), len(deciding((2, 6)))) == (0, 1)


@given(
    st.lists(st.tuples(st.integers(3, 5), st.integers(0, 1)), min_size=10, max_size=10),
    st.sets(st.integers(0, 9), max_size=2),
    st.sampled_from(
        [
            ("points", "twenties"),
            POOL_CRITERIA,
            ("wins", "points"),
            ("match_points", "points"),
            ("points", "opponents_points"),
        ]
    ),
    st.integers(1, 4),
)
def test_no_way_of_finishing_contradicts_the_outlook(results, missing, tiebreaks, cut):
    pairs = ["".join(pair) for pair in combinations("ABCDE", 2)]

    def after(late):
        scores = dict(enumerate(results)) | late
        games = [
            pair if scores[n] is None else f"{pair} {scores[n][0]}-{8 - scores[n][0]}/{scores[n][1]}-0"
            for n, pair in enumerate(pairs)
        ]
        return table("ABCDE", games, cuts=[cut], tiebreaks=tiebreaks)

    now = after(dict.fromkeys(missing))
    through = set()
    for ending in product([(0, 0), (3, 2), (4, 0), (5, 1), (8, 3)], repeat=len(missing)):
        end = after(dict(zip(missing, ending, strict=True)))
        through.add(frozenset(each.id for each in end.rows if each.reach.worst <= cut))
        for each in end.rows:
            before = now.row_of(each.id)
            assert before.reach.best <= each.rank <= each.reach.worst <= before.reach.worst
            if before.outlook.to_be_sure and each.points - before.points >= before.outlook.to_be_sure:
                assert each.outlook.state == "clinched"
    assert now.deciding_games() or len(through) == 1


def test_the_twenties_race_between_pools_is_not_per_game():
    small, large = table("A", ["Az 6-2/5-0"]), table("B", ["Bz 5-3/3-0", "Bz 5-3/3-0"])
    rows = [*large.rows, *small.rows]
    assert [(each.rank, each.row.entrant) for each in twenties_race(rows)] == [(1, "B"), (2, "A")]


def test_a_bye_that_earns_points_costs_no_twenties():
    games = ["AB 4-4/10-8", "BC 4-4/8-8", "CD 4-4/8-8", Meeting("bye", 1, ord("A"), None)]
    found = table("ABCD", [*games, "Dz 4-4/8-0"], bye_points=4, final=True)
    assert [(row.entrant, row.rank, row.scaled_twenties) for row in found.rows[:2]] == [
        ("A", 1, 20),
        ("B", 2, 16),
    ]


@pytest.mark.parametrize("withdrawals", ["byes", "forfeit"])
def test_an_opponent_who_leaves_counts_by_the_games_that_they_played(withdrawals):
    # A and B are level. L took 6 from A and left, while B's opponent S took 6 and then 5.
    rest = [Meeting("L2", 2, ord("L"), ord("z"), (0, 8))] if withdrawals == "forfeit" else []
    games = ["AL 2-6", "BS 2-6", "Sz 5-3", *rest]
    marks = {"L": {"left": True, "last_game": 1}}
    found = table(
        "ABSL", games, marks=marks, tiebreaks=["points", "opponents_points"], withdrawals=withdrawals
    )
    assert [(row.entrant, row.rank) for row in found.rows] == [("S", 1), ("A", 2), ("B", 3), ("L", None)]
