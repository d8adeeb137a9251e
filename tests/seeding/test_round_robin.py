from collections import Counter
from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seeding.pairing.latecomers import fit_in, take_out
from seeding.pairing.round_robin import games_in_full, round_robin
from tests.seeding.verifier import Row, faults_in, meetings_of, played, sit_outs_of


def rows(meetings):
    return [Row(each.number, each.first, each.second, each.table, each.wave) for each in meetings]


def field(size):
    return list(range(1, size + 1))


@given(size=st.integers(2, 25), boards=st.integers(1, 13), times=st.integers(1, 2))
def test_everyone_meets_everyone_on_the_boards_there_are(size, boards, times):
    tables = list(range(21, 21 + boards))
    games = rows(round_robin(field(size), tables, twice=times == 2))
    assert faults_in(games, tables, times) == []
    assert meetings_of(games) == {frozenset(pair): times for pair in combinations(field(size), 2)}
    assert sit_outs_of(games) == (dict.fromkeys(field(size), times) if size % 2 else {})
    assert max(game.wave for game in games) == -(-(size // 2) // boards)


@pytest.mark.parametrize("size", range(2, 15))
def test_the_first_shot_is_shared_as_evenly_as_it_can_be(size):
    once = Counter(game.a for game in played(rows(round_robin(field(size), [1]))))
    assert {once[each] for each in field(size)} <= {(size - 1) // 2, size // 2}
    twice = played(rows(round_robin(field(size), [1], twice=True)))
    assert len({(game.a, game.b) for game in twice}) == size * (size - 1)


@pytest.mark.parametrize("size", [7, 8, 12, 13])
def test_nobody_walks_further_than_the_next_table(size):
    games = rows(round_robin(field(size), field(7)))
    for entrant in field(size):
        walk = [game.table or 0 for game in games if entrant in (game.a, game.b)]
        assert max(abs(here - there) for here, there in pairwise(walk)) <= 1


def test_the_anchor_stays_at_the_first_table_and_changes_side_each_game():
    games = [game for game in rows(round_robin(field(6), [4, 5, 6])) if 1 in (game.a, game.b)]
    assert [(game.table, game.a, game.b) for game in games] == [
        (4, 1, 6),
        (4, 5, 1),
        (4, 1, 4),
        (4, 3, 1),
        (4, 1, 2),
    ]


@pytest.mark.parametrize(("size", "games", "length"), [(8, 3, 3), (7, 3, 3), (7, 6, 7), (4, 9, 3)])
def test_a_pool_is_cut_short_only_if_the_games_are_too_few_to_meet_everyone(size, games, length):
    assert max(each.number for each in round_robin(field(size), [1], games=games)) == length


def test_a_latecomer_takes_the_sit_out_and_no_other_game_changes():
    before = round_robin(field(5), [1, 2])
    after = rows(fit_in(before, 6, from_game=3))
    assert set(played(rows(before))) < set(after)
    assert [game.number for game in played(after) if 6 in (game.a, game.b)] == [3, 4, 5]
    assert sit_outs_of(after) == {5: 1, 4: 1}


@given(size=st.integers(3, 10), arrival=st.integers(2, 13), times=st.integers(1, 2))
def test_a_latecomer_plays_every_remaining_game_without_a_rematch_and_can_be_taken_out(size, arrival, times):
    before = round_robin(field(size), field(7), twice=times == 2)
    length = games_in_full(size, twice=times == 2)
    arrival = min(arrival, length)
    after = fit_in(before, 99, from_game=arrival, times=times)
    games = rows(after)
    assert faults_in(games, times=times) == []
    assert {each for each in after if each.number < arrival} == {e for e in before if e.number < arrival}
    assert sum(99 in (game.a, game.b) for game in played(games)) == length - arrival + 1
    assert max(sit_outs_of(games).values(), default=0) <= times + 1
    for number in range(arrival, length + 1):
        seated = {side for game in games if game.number == number for side in (game.a, game.b)}
        assert seated - {None} == {*field(size), 99}
    assert set(take_out(after, 99, times=times)) == set(before)


def test_a_latecomer_plays_the_opponents_of_someone_who_has_gone():
    before = round_robin(field(6), field(3))
    after = rows(fit_in(before, 7, from_game=3, gone={6}))
    assert (sit_outs_of(after), [game for game in after if game.number >= 3 and 6 in (game.a, game.b)]) == (
        {},
        [],
    )
