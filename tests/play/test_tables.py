from hypothesis import given
from hypothesis import strategies as st

from play.layout.booking import Booking, rebook, substitutes

THREE_GAMES = [Booking((1, 2), (1, 1)), Booking((3, 4), (2, 1)), Booking((5, 6), (3, 1))]


def test_the_game_of_someone_who_cannot_move_swaps_with_the_one_at_their_table():
    assert rebook(THREE_GAMES, [1, 2, 3], {6: 1}) == [(3, 1), (2, 1), (1, 1)]


def test_a_game_on_a_closed_table_waits_for_a_second_wave():
    assert rebook(THREE_GAMES, [1, 2], {}) == [(1, 1), (2, 1), (2, 2)]


def test_a_game_that_has_been_played_stays_where_it_was():
    assert rebook([Booking((1, 2), (9, 1), settled=(9, 1))], [1], {1: 1}) == [(9, 1)]


def test_a_spare_table_stands_in_for_a_closed_one():
    assert substitutes([[1, 2], [3, 4]], [(), ()], [1, 3, 4, 5, 6]) == {1: 1, 2: 5, 3: 3, 4: 4}


def test_two_pools_exchange_tables_when_one_needs_the_others():
    assert substitutes([[1, 2], [3, 4]], [(), {2}], [1, 2, 3, 4]) == {1: 1, 2: 3, 3: 2, 4: 4}


@given(games=st.integers(1, 9), tables=st.sets(st.integers(1, 9), min_size=1), data=st.data())
def test_no_two_games_share_a_place_and_those_who_cannot_move_do_not(games, tables, data):
    tables = sorted(tables)
    bookings = [Booking((2 * n, 2 * n + 1), (n + 1, 1)) for n in range(games)]
    stayers = st.sampled_from(range(0, 2 * games, 2))
    fixed = data.draw(st.dictionaries(stayers, st.sampled_from(tables), max_size=3))
    places = rebook(bookings, tables, fixed)
    assert len(set(places)) == games
    assert {table for table, _ in places} <= set(tables)
    assert {entrant: places[entrant // 2][0] for entrant in fixed} == fixed
