import datetime
import random
from dataclasses import replace
from statistics import correlation

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.ratings import invent_circuit
from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.engine.ratings import fit_ratings

TODAY = datetime.date(2026, 6, 6)


def ranking(names, days_ago=30, **about):
    results = tuple(PastResult(tuple(name.split("+")), place) for place, name in enumerate(names.split(), 1))
    return PastEvent(names, TODAY - datetime.timedelta(days_ago), results, **about)


def pool(**points):
    results = tuple(PastResult((name,), None, "prelim", 10, score) for name, score in points.items())
    return PastEvent(" ".join(points), TODAY - datetime.timedelta(30), results)


def ratings(*events):
    return fit_ratings(events, TODAY).by_player


def test_third_in_a_strong_field_is_rated_above_second_in_a_weak_one():
    open_events = [ranking("a b c m n x y z", days) for days in (10, 20, 30)]
    rated = ratings(*open_events, ranking("a b visitor c"), ranking("x local y z"))
    assert rated["visitor"] > rated["local"]


def test_a_recent_result_outweighs_an_old_one():
    rated = ratings(ranking("faded x y rising", days_ago=1500), ranking("rising x y faded", days_ago=20))
    assert rated["rising"] > rated["faded"]


def test_results_on_the_day_or_later_are_not_used():
    earlier = ranking("a b c d")
    assert ratings(earlier, ranking("d c b a", 0), ranking("d c e", -5)) == ratings(earlier)


def test_the_margin_in_a_pool_counts_and_not_only_the_order():
    rated = ratings(pool(a=70, b=32, c=30, d=28))
    assert rated["a"] - rated["b"] > 10 * (rated["b"] - rated["c"]) > 0


def test_twenties_part_players_who_are_level_on_points():
    level = pool(a=40, b=40, c=40, d=40)
    counted = [each._replace(twenties=n) for each, n in zip(level.results, (30, 90, 50, 70), strict=True)]
    rated = ratings(replace(level, results=tuple(counted)))
    assert sorted(rated, key=rated.get) == ["a", "c", "d", "b"]


def test_a_whitewash_gives_a_finite_rating():
    rated = ratings(pool(a=80, b=40, c=40, d=0))
    assert 1000 < rated["d"] < rated["b"] < rated["a"] < 2000


def test_fourth_of_a_hundred_is_not_taken_for_last_when_only_four_are_listed():
    rated = ratings(ranking("a b c d", field_size=100), ranking("w x y z"))
    assert rated["d"] > rated["w"]


def test_a_recreational_winner_starts_below_a_competitive_one():
    rated = ratings(ranking("a b c d"), ranking("w x y z", division="recreational"))
    assert rated["w"] < rated["a"] - 50


def test_doubles_results_tell_partners_apart_once_they_change_partners():
    rated = ratings(*(ranking(teams, category="doubles") for teams in ("a+b c+d e+f", "a+c e+d b+f")))
    assert rated["a"] > rated["b"] > rated["f"]


def test_a_seasons_table_counts_only_when_its_events_are_not_on_record():
    table, event = ranking("d c b a", 5, league=True), ranking("a b c d")
    assert ratings(table, event) == ratings(event)
    assert ratings(table)["d"] > ratings(table)["a"]


@pytest.mark.parametrize(("order", "stronger"), [("{new} a b c d e f", True), ("a b c d e f {new}", False)])
def test_a_newcomer_is_expected_to_be_like_earlier_newcomers(order, stronger):
    events = [ranking(order.format(new=f"p{n} q{n}"), 300 - 20 * n) for n in range(12)]
    fitted = fit_ratings(events, TODAY)
    assert (fitted.newcomer([*"abcdef", "stranger"]) > fitted.by_player["c"]) == stronger
    assert fitted.newcomer(["stranger"]) is None


def test_earlier_events_predict_a_later_one():
    *earlier, championship = invent_circuit(200)
    rated = fit_ratings(earlier, championship.date).by_player
    pairs = [
        (rated[each.players[0]], each.points) for each in championship.results if each.players[0] in rated
    ]
    assert correlation(*zip(*pairs, strict=True)) > 0.7


@given(st.lists(st.permutations("abcdefgh"), min_size=1, max_size=5), st.integers())
def test_the_order_of_events_and_rows_does_not_matter(orders, seed):
    events = [ranking(" ".join(order[: 4 + n]), 40 * n + 1) for n, order in enumerate(orders)]
    rng = random.Random(seed)
    mixed = [replace(each, results=tuple(rng.sample(each.results, len(each.results)))) for each in events]
    assert ratings(*reversed(mixed)) == pytest.approx(ratings(*events), abs=1e-3)
