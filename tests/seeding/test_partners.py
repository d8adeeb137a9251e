"""The timetables of progressive doubles, judged by counting."""

from collections import Counter
from dataclasses import replace
from math import ceil, comb
from random import Random

import pytest

from seeding.pairing.draws import DrawnPool, Latecomer, Place
from seeding.pairing.partners.changes import partners_timetable, plan_partners
from seeding.pairing.planning import Circumstances
from seeding.pairing.timetables import Drawing
from tests.builders.partners import Evening, spread


def pool_of(size, games=None, two_against_one=False):
    pool = DrawnPool("A", tuple(range(1, size // 4 + 2)), tuple(map(Place, range(1, size + 1))))
    return replace(
        pool, games=tuple(partners_timetable(Drawing(pool, games, two_against_one=two_against_one)))
    )


def evening(games):
    return Evening(game[:3] for game in games)


def assert_fair_after_every_game(night):
    for number in night.games:
        assert night.present(number) == night.people
        assert spread(night.partners(number)) <= 1, f"Partners repeat early, in game {number}"
        assert spread(night.unpartnered(number)) <= 1, f"Someone sits out of turn, in game {number}"


@pytest.mark.parametrize("size", [*(size for size in range(4, 42) if size % 4 < 2), 101])
def test_everyone_is_partners_once_and_opponents_twice(size):
    night = evening(pool_of(size).games)
    assert (len(night.people), len(night.games)) == (size, size - 1 + size % 2)
    assert (set(night.partners().values()), set(night.opponents().values())) == ({1}, {2})
    assert set(night.unpartnered().values()) == {size % 2}


@pytest.mark.parametrize("size", [6, 7, 10, 11, 14, 15, 22, 35, 52, 57])
def test_any_other_number_plays_until_all_have_been_partners(size):
    night = evening(pool_of(size).games)
    assert len(night.games) == ceil(comb(size, 2) / (size // 4 * 2))
    assert min(night.partners().values()) == 1
    assert all(night.shape(number) == [4] * (size // 4) + [1] * (size % 4) for number in night.games)
    assert_fair_after_every_game(night)
    assert sum(1 <= count <= 3 for count in night.opponents().values()) >= 0.95 * comb(size, 2)
    assert max(night.opponents().values()) <= 4


@pytest.mark.parametrize("seed", range(10))
def test_any_number_of_games_is_fair_wherever_it_stops(seed):
    random = Random(seed)
    size, games, short = random.randint(4, 24), random.randint(1, 16), random.random() < 0.5
    night = evening(pool_of(size, games, short).games)
    assert list(night.games) == list(range(1, games + 1))
    assert_fair_after_every_game(night)


@pytest.mark.parametrize(("size", "games"), [(32, 5), (50, 7), (199, 10), (200, 10)])
def test_nobody_meets_twice_where_there_is_room(size, games):
    night = evening(pool_of(size, games).games)
    assert (max(night.partners().values()), max(night.opponents().values())) == (1, 1)
    assert spread(night.unpartnered()) <= 1


@pytest.mark.parametrize(("size", "shape"), [(6, [4, 2]), (7, [4, 3]), (9, [4, 4, 1]), (11, [4, 4, 3])])
def test_two_against_one_leaves_at_most_one_out(size, shape):
    night = evening(pool_of(size, two_against_one=True).games)
    assert all(night.shape(number) == shape for number in night.games)
    assert min(night.partners().values()) == 1
    assert_fair_after_every_game(night)
    if size % 4 == 3:
        assert (set(night.opponents().values()), set(night.unpartnered().values())) == ({2}, {1})


@pytest.mark.parametrize("size", [8, 11, 13])
def test_first_shots_are_shared(size):
    lead = Counter()
    for game in (game for game in pool_of(size).games if not game.is_bye):
        lead.update(game.a if game.first_shot == "a" else game.b)
        lead.subtract(game.b if game.first_shot == "a" else game.a)
    assert max(map(abs, lead.values())) <= 3


def changed(pool, *, gone=(), joining=(), **rest):
    """`gone` has the last game of each, and `joining` the first."""
    late = [Latecomer(Place(each, late=True), first) for each, first in dict(joining).items()]
    pool = replace(pool, places=(*pool.places, *(each.place for each in late)))
    return Circumstances(pool, late, dict(gone), **rest)


@pytest.mark.parametrize("seed", range(8))
def test_people_come_and_go_between_games(seed):
    random = Random(seed)
    size, short = random.randint(13, 24), random.random() < 0.3
    pool = pool_of(size, 6, short)
    gone = {each: random.randint(1, 5) for each in random.sample(pool.entrants, random.randint(0, 2))}
    joining = {100 + each: random.randint(2, 6) for each in range(random.randint(not gone, 2))}
    now = changed(pool, gone=gone, joining=joining, games=6, two_against_one=short)
    games = plan_partners(now).games
    night, first_change = evening(games), min([*joining.values(), *(last + 1 for last in gone.values())])

    assert [each for each in games if each.number < first_change] == [
        each for each in pool.games if each.number < first_change
    ]
    for number in range(1, 7):
        here = {each for each in now.pool.entrants if joining.get(each, 1) <= number <= gone.get(each, 6)}
        playing = {each for game in games if game.number == number and game.b for each in game.entrants}
        left_over = len(here) % 4
        assert playing <= here <= night.present(number)
        assert len(here - playing) == (0 if short and left_over > 1 else left_over)
    assert max(night.partners().values()) == 1
    assert spread({each: night.unpartnered()[each] for each in pool.entrants if each not in gone}) <= 1

    played = [game for game in games if game.b and random.random() < 0.5]
    assert plan_partners(replace(now, played=played)).games == games


def test_someone_who_leaves_disturbs_only_their_own_table_in_the_next_game():
    pool = pool_of(13)
    theirs, *others, bye = [game for game in pool.games if game.number == 3]
    planned = plan_partners(changed(pool, gone={theirs.a[0]: 2}))
    *kept, mended = [game for game in planned.games if game.number == 3]
    assert (kept, mended.table) == (others, theirs.table)
    assert set(mended.entrants) == {*theirs.entrants[1:], *bye.entrants}
    assert planned.taken_over == {theirs.a[0]: 3}


@pytest.mark.parametrize(("size", "change"), [(9, {"gone": {4: 0}}), (11, {"joining": {50: 1}})])
def test_a_change_before_the_first_game_gives_the_perfect_timetable_for_those_who_came(size, change):
    night = evening(plan_partners(changed(pool_of(size), **change)).games)
    assert (set(night.partners().values()), set(night.opponents().values())) == ({1}, {2})


def test_a_latecomer_takes_over_from_someone_who_leaves_at_the_same_time():
    pool = pool_of(8)
    games = plan_partners(changed(pool, gone={3: 2}, joining={50: 3})).games
    assert games == [game.handed_over({3: 50}) if game.number > 2 else game for game in pool.games]


def test_the_last_three_play_two_against_one():
    night = evening(plan_partners(changed(pool_of(4, 5), gone={1: 2}, games=5)).games)
    assert [night.shape(number) for number in range(1, 6)] == [[4], [4], [3], [3], [3]]
    assert night.unpartnered() == {1: 0, 2: 1, 3: 1, 4: 1}
