import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.engine.spellings import near_misses
from seeding.ratings.engine.strength import LEVELS, Basis, Candidate, Mixing, assess_field
from seeding.ratings.engine.tier_criteria import WCC_2025, Period, TierCriterion, best_claims
from tournaments.likeness import name_key

TODAY = datetime.date(2026, 6, 6)


def past(date, event_class, names, **about):
    results = tuple(PastResult((name,), place) for place, name in enumerate(names, 1))
    return PastEvent(names, datetime.date.fromisoformat(date), results, event_class=event_class, **about)


CLUB = [past(f"2026-0{month}-01", "", "abcdefghij") for month in (1, 2, 3)]


def assess(names, history=CLUB, options=None, **judged):
    """Each letter is a player, and each word an entrant."""
    field = [Candidate(name, tuple(name), **judged.get(name, {})) for name in names.split()]
    return assess_field(field, history, TODAY, **options or {})


def order(assessed):
    ranks = {name: each.rank for name, each in assessed.by_id.items() if each.rank}
    return " ".join(sorted(ranks, key=ranks.get))


def test_a_newcomer_has_a_rating_for_the_balance_but_stays_unranked():
    found = assess("a e j x").by_id
    assert (found["x"].rank, found["x"].basis) == (None, Basis.NONE)
    assert found["j"].rating < found["x"].rating < found["a"].rating


def test_with_nothing_known_nobody_has_a_rating_or_a_rank():
    assert {(each.rating, each.rank) for each in assess("x y z").by_id.values()} == {(None, None)}


def test_typed_ratings_alone_are_kept_and_equals_share_a_rank():
    found = assess("x y z", [], x={"rating": -1.5}, y={"rating": 3}, z={"rating": 3}).by_id
    assert [(each.rating, each.rank) for each in found.values()] == [(-1.5, 3), (3, 1), (3, 1)]


def test_tiers_alone_give_an_order_and_no_ratings():
    assessed = assess("w x y z", [], w={"tier": 3}, x={"tier": 1}, y={"tier": 2}, z={"tier": 0})
    assert order(assessed) == "x y w"
    assert {each.rating for each in assessed.by_id.values()} == {None}


def test_ratings_on_another_scale_are_converted_by_those_who_have_both():
    typed = {name: {"rating": rating} for name, rating in zip("abcdex", (9, 8, 7, 6, 5, 7.5), strict=True)}
    assessed = assess("a b c d e f g h x", **typed)
    assert (assessed.mixing, order(assessed)) == (Mixing.BY_OVERLAP, "a b x c d e f g h")


def test_ratings_with_nothing_to_compare_are_spread_over_the_field():
    assessed = assess("a c e f h j x y", x={"rating": 2}, y={"rating": 1})
    assert (assessed.mixing, order(assessed)) == (Mixing.BY_FIELD, "a x c e f h y j")


def test_ratings_typed_for_everyone_with_a_record_keep_their_own_scale():
    found = assess("a j x", a={"rating": 2}, j={"rating": 7}).by_id
    assert [each.rating for each in found.values()] == [2, 7, None]


def test_a_few_ratings_on_the_shown_scale_stand_as_typed():
    assessed = assess("a e j x", x={"rating": 1900})
    assert (assessed.mixing, assessed.by_id["x"].rating) == (Mixing.SAME_SCALE, 1900)


def test_levels_place_newcomers_through_the_field():
    assessed = assess(
        "b d g i x y z", x={"level": "contender"}, y={"level": "average"}, z={"level": "beginner"}
    )
    assert order(assessed) == "x b d y g i z"


def test_as_strong_as_follows_a_chain_and_survives_a_circle():
    found = assess("b j w x y z", w={"like": "x"}, x={"like": "b"}, y={"like": "z"}, z={"like": "y"}).by_id
    assert found["w"].rating == found["x"].rating == found["b"].rating
    assert (found["y"].basis, found["z"].basis) == (Basis.NONE, Basis.NONE)


def test_a_stranger_put_in_the_top_tier_is_balanced_as_a_strong_player():
    found = assess("a b c d e f g h i j x", x={"tier": 1}).by_id
    assert found["x"].rating > found["c"].rating


def test_a_team_is_rated_from_both_partners():
    assessed = assess("aj bc dx yz")
    assert (assessed.by_id["bc"].rank, assessed.by_id["yz"].rank) == (1, None)
    assert assessed.by_id["aj"].rating == pytest.approx(
        sum(each.rating for each in assess("a j").by_id.values()) / 2, abs=0.1
    )


def test_cue_results_and_finger_results_are_kept_apart():
    history = [*CLUB, past("2026-04-01", "", "jia", division="cues")]
    assert order(assess("a i j", history)) == "a i j"
    assert order(assess("a i j", history, {"cues": True})) == "j i a"


TOUR = [
    past("2024-06-01", "WCC", "uabcdefghi"),
    past("2025-06-07", "WCC", "abcdefghijk"),
    past("2025-06-05", "NCA Tier 1", "vabc"),
    past("2025-09-20", "NCA Tier 1", "pqrs"),
    past("2026-03-21", "nca tier 1", "tawx"),
    past("2026-04-04", "NCA Tier 1", "yabc", division="recreational"),
    past("2026-05-02", "NCA Tour", "zabc", league=True),
    past("2026-06-06", "WCC", "kabc"),
]


def test_a_player_stands_at_the_first_criterion_they_meet():
    claims = {name: claim.criterion for name, claim in best_claims(WCC_2025, TOUR, TODAY).items()}
    by_criterion = ["abcd", "pt", "q", "z", "efghij", "rswx", "u"]
    assert claims == {name: number for number, names in enumerate(by_criterion, 1) for name in names}


def test_within_a_criterion_the_better_place_and_then_the_later_result_come_first():
    assert order(assess("k s r w p t d", TOUR, {"criteria": WCC_2025})) == "d t p w r s k"


def test_one_elite_result_outweighs_steady_good_ones():
    history = [*CLUB, past("2025-06-07", "WCC", "j")]
    assert order(assess("a b j", history, {"criteria": WCC_2025})) == "j a b"


@pytest.mark.parametrize(("after", "expected"), [(None, "a q m k"), (1, "a m q k"), (0, "m a q k")])
def test_wildcards_stand_where_the_list_puts_them(after, expected):
    options = {"criteria": WCC_2025, "wildcards_after": after}
    assert order(assess("a k m q", TOUR, options, m={"wildcard": True})) == expected


def test_a_team_stands_midway_between_its_partners_criteria():
    assert order(assess("ak pq ef", TOUR, {"criteria": WCC_2025})) == "pq ak ef"


def test_twelve_months_can_be_counted_back_from_a_leap_day():
    events = [past("2027-02-28", "WCC", "a"), past("2027-03-01", "WCC", "b")]
    assert TierCriterion("WCC", 1, 1, Period.YEAR).events(events, datetime.date(2028, 2, 29)) == events[1:]


JUDGEMENTS = st.fixed_dictionaries(
    {},
    optional={
        "rating": st.floats(-1e9, 1e9),
        "tier": st.integers(0, 12),
        "level": st.sampled_from(list(LEVELS)),
        "like": st.sampled_from("abxy"),
        "wildcard": st.booleans(),
    },
)


@given(st.dictionaries(st.sampled_from("abcdexyz"), JUDGEMENTS))
def test_any_mix_of_judgements_gives_everyone_a_rating_on_one_scale(judged):
    found = assess("a b c d e f x y z", **judged).by_id
    assert all(-5000 < each.rating < 8000 for each in found.values())
    assert all(found[name].rank is None for name in judged if judged[name].get("tier") == 0)


@pytest.mark.parametrize("written", ["ZOE  COTE-O'NEIL", "Côté O’Neil, Zoë"])
def test_case_accents_and_punctuation_do_not_make_another_name(written):
    assert name_key(written) == name_key("Zoë Côté-O'Neil")


def test_slips_short_forms_and_word_order_are_suggested():
    names = ["jon conway", "anna kovacs", "ray bierman", "player 12", "bo kim"]
    past_names = ["jonathan conway", "kovacs anna", "ray beierman", "player 13", "eli kim"]
    assert list(near_misses(names, past_names)) == list(zip(names, past_names, strict=True))[:3]


TITLES = {"criteria": [TierCriterion("Major", 1, 6, Period.EVER)]}
TITLED = [*CLUB, past("2026-04-01", "Major", "fedcba")]


@pytest.mark.parametrize(
    ("judged", "expected"),
    [
        ({}, "f e d c b a g h i j"),
        ({"x": {"level": "contender"}}, "x f e d c b a g h i j"),
        ({"x": {"rating": 1990}}, "x f e d c b a g h i j"),
        ({"f": {"level": "beginner"}}, "e d c b a g h i f j"),
        ({"x": {"like": "e"}}, "f e x d c b a g h i j"),
    ],
)
def test_a_placing_by_hand_outweighs_the_criteria(judged, expected):
    assert order(assess("a b c d e f g h i j x", TITLED, TITLES, **judged)) == expected


def test_the_criteria_come_before_a_whole_list_of_ratings():
    ratings = {name: {"rating": rating} for rating, name in enumerate("fagh")}
    assert order(assess("a f g h", TITLED, TITLES, **ratings)) == "f a h g"


def test_someone_known_only_from_a_seasons_table_is_rated_as_their_neighbours_are():
    found = assess("a j x y z", [*CLUB, past("2026-05-01", "", "axbcdefghiyj", league=True)]).by_id
    assert found["x"].basis == Basis.RESULTS
    assert found["a"].rating > found["x"].rating > found["y"].rating >= found["z"].rating
