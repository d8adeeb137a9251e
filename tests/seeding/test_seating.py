from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seeding.rotation.engine.contenders import Contender
from seeding.rotation.engine.draw import METHODS, draw
from seeding.rotation.engine.draw_notes import count_exceptions
from seeding.rotation.engine.patterns import PATTERNS, STARTS
from seeding.rotation.engine.rotation import FirstSeat, Rotation, SeatingError, TooManyGames
from tests.seeding.fields import bell_curve, codes, ladder, tiers_met, walk
from tests.seeding.verifier import faults_in


def assert_playable(drawn, size):
    rotation = drawn.rotation
    rows = [(m.game, m.up, m.down, m.table, 1) for m in rotation.schedule(drawn.seating)]
    walked = walk(drawn.seating, (size + 1) // 2, rotation.games)
    assert rows == walked
    assert faults_in(walked) == []
    assert sorted(drawn.seating.values()) == list(range(1, size + 1))
    at_the_top = [
        drawn.tiers[key] for place, key in drawn.seating.items() if place.table > rotation.tables - 3
    ]
    assert not {1, 2} & set(at_the_top)


def test_every_field_from_2_to_400_has_no_rematch_and_no_top_seed_at_the_highest_tables():
    for size in range(2, 401):
        pattern = list(PATTERNS)[size % 3]
        games = min(8 if pattern == "doubles" else 10, (size + 1) // 2)
        drawn = draw(ladder(size), games, seed=size, method="wcc", pattern=pattern)
        assert_playable(drawn, size)
        assert all(tiers.count(1) <= 1 for tiers in tiers_met(drawn))


@given(st.integers(16, 45), st.integers(0, 999))
def test_balancing_never_breaks_those_promises(size, seed):
    drawn = draw(bell_curve(size, seed), 8, seed=seed, pattern="doubles")
    assert_playable(drawn, size)
    assert all(tiers.count(1) <= 1 and 3 <= sum(map(bool, tiers)) <= 5 for tiers in tiers_met(drawn))


@given(
    st.integers(2, 36),
    st.sampled_from(METHODS),
    st.sampled_from(list(PATTERNS)),
    st.sampled_from(STARTS),
    st.data(),
)
def test_any_method_number_of_games_and_pins_give_a_playable_draw(size, method, pattern, start, data):
    rotation = Rotation((size + 1) // 2, data.draw(st.integers(1, (size + 1) // 2)))
    pins = data.draw(st.lists(st.sampled_from(rotation.places), unique=True, max_size=size))
    field = data.draw(st.permutations(ladder(size)))
    field[: len(pins)] = [replace(each, pin=pin) for each, pin in zip(field, pins, strict=False)]
    drawn = draw(field, rotation.games, seed=1, method=method, pattern=pattern, start=start)
    assert faults_in(walk(drawn.seating, rotation.tables, rotation.games)) == []
    assert sorted(drawn.seating.values()) == list(range(1, size + 1))
    assert all(drawn.seating[each.pin] == each.key for each in field if each.pin)


@pytest.mark.parametrize(("pattern", "games"), [("singles-2026", 10), ("doubles", 8)])
def test_everyone_meets_one_of_each_tier_wherever_the_cycles_fit(pattern, games):
    for size in range(4 * games, 401, 4 * games):
        method = "balanced" if size == 4 * games else "wcc"
        drawn = draw(ladder(size), games, seed=1, method=method, pattern=pattern)
        assert tiers_met(drawn) == [sorted(PATTERNS[pattern].seats)] * size
        assert drawn.notes == ()


def test_the_2025_pattern_gives_three_or_four_different_tiers_wherever_the_cycles_fit():
    for size in range(48, 401, 48):
        for tiers in tiers_met(draw(ladder(size), 10, seed=1, method="wcc", pattern="singles-2025")):
            tiered = [tier for tier in tiers if tier]
            assert len(set(tiered)) == len(tiered) in (3, 4)


def test_the_colours_take_turns_to_shoot_first_and_the_last_down_seat_is_the_bye():
    drawn = draw(ladder(5), 3, seed=1)
    games = drawn.rotation.schedule(drawn.seating)
    assert [game.first_shot for game in games if game.table == 1] == ["up", "down", "up"]
    assert [(game.game, game.table) for game in games if game.down is None] == [(1, 3), (2, 2), (3, 1)]


@pytest.mark.parametrize(
    ("tables", "games", "after"), [(12, 10, 6), (20, 10, None), (13, 10, None), (2, 2, 1)]
)
def test_the_skip_comes_half_way_round_an_even_number_of_tables(tables, games, after):
    assert Rotation(tables, games).skip_after == after


def test_more_games_than_tables_are_refused_with_an_offer():
    with pytest.raises(TooManyGames, match="Play at most 7, or a round robin") as refused:
        draw(ladder(13), 10, seed=1)
    assert refused.value.most_games == 7


@pytest.mark.parametrize(
    ("pins", "cause"),
    [
        ([FirstSeat(9, "up")], "8 entrants use only 4 tables"),
        ([FirstSeat(2, "up")] * 2, "both pinned to table 2 up"),
    ],
)
def test_impossible_pins_are_refused(pins, cause):
    field = ladder(8)
    field[: len(pins)] = [replace(each, pin=pin) for each, pin in zip(field, pins, strict=False)]
    with pytest.raises(SeatingError, match=cause):
        draw(field, 2, seed=1)


def test_starting_at_the_lowest_table_loses_half_of_tier_one_in_a_field_of_64_teams():
    lowest, best = (
        draw(ladder(64), 8, seed=1, method="wcc", pattern="doubles", start=s) for s in ("lowest", "best")
    )
    assert Counter(lowest.tiers.values()) == {None: 32, 1: 4, 2: 8, 3: 8, 4: 12}
    assert Counter(best.tiers.values()) == {None: 32, 1: 8, 2: 8, 3: 8, 4: 8}
    first_games = [(best.tiers[row.a], best.tiers[row.b]) for row in walk(best.seating, 32, 1)]
    assert not any(up and up == down for up, down in first_games)


def test_a_ranking_outranks_ratings_and_leaves_the_unranked_unseeded():
    field = [replace(each, rank=41 - each.key if each.key > 34 else None) for each in ladder(40)]
    tiers = draw(field, 10, seed=1, method="wcc").tiers
    assert {key: tier for key, tier in tiers.items() if tier} == {40: 1, 39: 1, 38: 1, 37: 1, 36: 2, 35: 2}


def test_spare_seats_become_unseeded_weakest_tier_first_and_evenly():
    field = [each if each.key <= 36 else Contender(each.key) for each in ladder(80)]
    drawn = draw(field, 10, seed=1, method="wcc")
    assert Counter(drawn.tiers.values()) == {1: 8, 2: 8, 3: 8, 4: 8, 5: 4, None: 44}
    fifths = [
        sum(drawn.tiers[drawn.seating[place]] == 5 for place in cycle) for cycle in drawn.rotation.cycles
    ]
    assert fifths == [1, 1, 1, 1]


def test_hand_set_tiers_that_overflow_move_to_a_neighbouring_tier_with_a_note_saying_who():
    field = [replace(each, tier=1) if each.key > 35 else each for each in ladder(40)]
    drawn = draw(field, 10, seed=1, method="wcc")
    assert [drawn.tiers[key] for key in (36, 39, 40, 1, 3, 4)] == [1, 1, 2, 2, 2, 3]
    assert [note.text for note in drawn.notes] == ["Tier 1 has too few seats. Moved to Tier 2: Player 40."]


def test_overflow_takes_free_seats_in_the_tier_above_before_dropping():
    field = [Contender(key, tier=2 if key <= 6 else None) for key in range(1, 41)]
    assert Counter(draw(field, 10, seed=1, method="wcc").tiers.values()) == {1: 2, 2: 4, None: 34}


def test_a_top_seed_pinned_to_the_highest_table_keeps_seat_and_tier_and_is_reported():
    field = ladder(40)
    field[0] = replace(field[0], pin=FirstSeat(20, "up"))
    drawn = draw(field, 10, seed=1, method="wcc")
    assert (drawn.seating[20, "up"], drawn.tiers[1]) == (1, 1)
    assert "seeds_at_the_top" in codes(drawn)
    assert "meet_two_of_tier_one" not in codes(drawn)


def test_a_swap_by_hand_shows_up_in_the_exceptions():
    drawn = draw(ladder(40), 10, seed=1, method="wcc")
    ups = [place for place in drawn.seating if place.moves == "up" and place.table < 18]
    seed = next(place for place in ups if drawn.tiers[drawn.seating[place]] == 1)
    other = next(p for p in ups if not drawn.tiers[drawn.seating[p]] and (p.table - seed.table) % 2)
    swapped = drawn.seating | {seed: drawn.seating[other], other: drawn.seating[seed]}
    exceptions = count_exceptions(swapped, drawn.tiers, drawn.rotation)
    assert (len(exceptions.meet_two_of_tier_one), len(exceptions.uneven_tiered)) == (10, 20)
