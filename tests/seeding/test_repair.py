from dataclasses import replace
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seeding.rotation.engine.contenders import Contender
from seeding.rotation.engine.draw import METHODS, draw
from seeding.rotation.engine.repair import Move, repair
from seeding.rotation.engine.rotation import FirstSeat, Rotation
from tests.seeding.fields import bell_curve, codes, ladder, spread_of, walk
from tests.seeding.verifier import faults_in

# Six tables, with entrants 1 and 2 at the first.
ROTATION = Rotation(6, 3)
SEATING = {place: key for key, place in enumerate(ROTATION.places, 1)}


@given(st.integers(2, 400), st.sampled_from(METHODS), st.data())
def test_only_people_from_closed_tables_move_and_the_games_stay_playable(size, method, data):
    field = ladder(size)
    drawn = draw(field, min(10, (size + 1) // 2), seed=1, method="random")
    absent = data.draw(st.sets(st.integers(1, size), max_size=12))
    after = repair(drawn.rotation, drawn.seating, field, absent, method=method)
    tables = (size - len(absent) + 1) // 2
    stayers = {
        place: key for place, key in drawn.seating.items() if place.table <= tables and key not in absent
    }
    assert after.rotation.tables == tables
    assert after.seating == stayers | {move.destination: move.key for move in after.moves}
    assert sorted(after.seating.values()) == sorted(set(range(1, size + 1)) - absent)
    assert faults_in(walk(after.seating, tables, after.rotation.games)) == []


def test_it_lists_the_moves_and_announces_the_closed_table_and_the_new_skip():
    after = repair(ROTATION, SEATING, ladder(12), [1, 4, 9, 12], method="wcc")
    assert after.moves == (
        Move(11, FirstSeat(6, "up"), FirstSeat(1, "up")),
        Move(10, FirstSeat(5, "down"), FirstSeat(2, "down")),
    )
    assert (after.closed_tables, after.rotation.skip_after, codes(after)) == ((5, 6), 2, ["skip"])


@pytest.mark.parametrize(
    ("method", "field"), [("wcc", ladder(12)), ("balanced", [Contender(key) for key in range(1, 13)])]
)
def test_movers_keep_their_colours_where_a_change_would_gain_nothing(method, field):
    assert repair(ROTATION, SEATING, field, [2, 3], method=method).moves == (
        Move(11, FirstSeat(6, "up"), FirstSeat(2, "up")),
        Move(12, FirstSeat(6, "down"), FirstSeat(1, "down")),
    )


def test_it_warns_when_a_top_seed_or_a_pinned_entrant_has_to_move():
    field = [*ladder(10), Contender(11, tier=2), Contender(12, pin=FirstSeat(6, "down"))]
    notes = repair(ROTATION, SEATING, field, [1, 2]).notes
    assert [(note.code, note.keys) for note in notes] == [("seed_moves", (11,)), ("pin_moves", (12,))]


def test_too_few_tables_give_fewer_games_and_an_offer():
    after = repair(ROTATION, SEATING, ladder(12), range(1, 9))
    assert (after.rotation, codes(after)[0]) == (Rotation(2, 2), "too_few_tables")


def test_everyone_absent_is_not_refused():
    after = repair(ROTATION, SEATING, ladder(12), range(1, 13))
    assert (after.seating, after.closed_tables, codes(after)) == (
        {},
        (1, 2, 3, 4, 5, 6),
        ["too_few_entrants"],
    )


def test_a_move_already_made_on_the_floor_stands_and_is_not_listed():
    after = repair(ROTATION, SEATING, ladder(12), [1, 4], fixed={11: FirstSeat(2, "down")})
    assert after.seating[2, "down"] == 11
    assert after.moves == (Move(12, FirstSeat(6, "down"), FirstSeat(1, "up")),)


def test_someone_whose_seat_was_taken_on_the_floor_is_given_another():
    after = repair(ROTATION, SEATING, ladder(12), [1, 12], fixed={11: FirstSeat(2, "up")})
    assert after.moves == (Move(3, FirstSeat(2, "up"), FirstSeat(1, "up")),)


def test_a_latecomer_fills_an_old_hole_or_reopens_a_table():
    holed = {place: key for place, key in SEATING.items() if key != 5}
    assert repair(ROTATION, holed, ladder(12), []).moves == (Move(5, None, FirstSeat(3, "up")),)
    assert repair(ROTATION, SEATING, ladder(13), []).rotation.tables == 7


def test_balanced_gives_the_movers_the_seats_that_keep_the_spread_least():
    field, random = bell_curve(40), Random(1)
    drawn = draw(field, 8, seed=1)
    for _ in range(6):
        after = repair(drawn.rotation, drawn.seating, field, random.sample(range(1, 35), 4))
        seats, movers = [move.destination for move in after.moves], [move.key for move in after.moves]
        choices = [after.seating | dict(zip(seats, order, strict=True)) for order in permutations(movers)]
        least = min(spread_of(replace(after, seating=choice), field) for choice in choices)
        assert spread_of(after, field) == pytest.approx(least, rel=0.01)
