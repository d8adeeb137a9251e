from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seeding.formats.engine.formats import BEST_OF_THREE, FormatError, Kind, StagePlan
from seeding.pairing.brackets import bracket, keep_pools_apart
from seeding.pairing.knockout import Gone, KnockoutState, finishing_order, play_out, tie_of

PLAIN = StagePlan("Knockout", Kind.KNOCKOUT)


def play(size, plan, pick=min):
    """Play every game, won by the side that `pick` chooses."""
    slots, games = bracket(size, plan), {}
    while True:
        meetings = play_out(slots, KnockoutState(range(1, size + 1), games))
        waiting = [each for each in meetings if each.games and each.winner is None]
        if not waiting:
            return meetings
        for each in waiting:
            won = games.setdefault(each.tie, {})
            won[len(won) + 1] = pick(each.sides)


def sides(meetings):
    return {each.slot.key: each.sides for each in meetings}


def test_the_best_seeds_get_the_byes_and_meet_last():
    assert sides(play(6, PLAIN)) == {
        "quarter-1": (4, 5),
        "quarter-2": (3, 6),
        "semi-1": (1, 4),
        "semi-2": (2, 3),
        "final": (1, 2),
    }


@given(st.integers(2, 40), st.booleans(), st.randoms())
def test_any_bracket_ends_with_one_champion_and_a_place_for_everyone(size, third_place, random):
    meetings = play(size, replace(PLAIN, third_place=third_place, match=BEST_OF_THREE), random.choice)
    order = finishing_order(meetings, range(1, size + 1))
    assert len(meetings) == size - 1 + (third_place and size >= 4)
    assert sorted(each for group in order for each in group) == list(range(1, size + 1))
    assert order[0] == [next(each.winner for each in meetings if each.slot.key == "final")]
    assert len(order[1]) == 1


def test_a_page_playoff_gives_the_top_two_a_second_chance():
    meetings = play(4, replace(PLAIN, page=True), lambda pair: 2 if pair == (1, 2) else min(pair))
    assert sides(meetings) == {"upper": (1, 2), "lower": (3, 4), "semi-1": (1, 3), "final": (1, 2)}
    assert finishing_order(meetings, [1, 2, 3, 4]) == [[2], [1], [3], [4]]
    with pytest.raises(FormatError, match="is for 4 entrants"):
        bracket(5, replace(PLAIN, page=True))


@pytest.mark.parametrize(
    ("won", "games", "winner"),
    [({}, 2, None), ({1: 1}, 2, None), ({1: 1, 2: 1}, 2, 1), ({1: 1, 2: 2}, 3, None), ({2: 2}, 2, None)],
)
def test_best_of_three_plays_a_third_game_only_if_needed(won, games, winner):
    slots = bracket(2, replace(PLAIN, final=BEST_OF_THREE))
    (final,) = play_out(slots, KnockoutState([1, 2], {tie_of("final", (1, 2)): won}))
    assert (final.games, final.winner) == (games, winner)


def test_someone_who_has_left_loses_by_walkover():
    first, _, final = play_out(bracket(4, PLAIN), KnockoutState([1, 2, 3, 4], gone={1: Gone()}))
    assert (first.winner, first.walkover, first.games, final.sides) == (4, True, 0, (4, None))


def test_a_reversed_semifinal_moves_nobody_while_either_match_after_it_has_begun():
    slots = bracket(4, replace(PLAIN, third_place=True))
    games = {
        tie_of("semi-1", (1, 4)): {1: 4},
        tie_of("semi-2", (2, 3)): {1: 2},
        tie_of("final", (1, 2)): {1: None},
    }
    record = KnockoutState([1, 2, 3, 4], games, {"final": (1, 2), "third": (3, 4)})
    assert [each.sides for each in play_out(slots, record)[2:]] == [(1, 2), (3, 4)]
    assert [each.sides for each in play_out(slots, replace(record, sides={}))[2:]] == [(2, 4), (1, 3)]


@given(st.sampled_from([2, 3, 4, 8]), st.randoms())
def test_two_from_one_pool_can_meet_only_in_the_final(pools, random):
    origins = {pool * 10 + place: (pool, place) for pool in range(pools) for place in (1, 2)}
    seeds = sorted(random.sample(list(origins), 2 * pools), key=lambda each: origins[each][1])
    order = keep_pools_apart(seeds, origins)
    assert order[:pools] == seeds[:pools]
    for pool in range(pools):
        pair = {order.index(pool * 10 + place) + 1 for place in (1, 2)}
        meetings = play(2 * pools, PLAIN, lambda both, pair=pair: max(both, key=pair.__contains__))
        assert set(meetings[-1].sides) == pair


@given(st.sampled_from([(4, True), (4, False), (7, False)]), st.randoms())
def test_however_results_are_changed_nobody_meets_themselves_or_waits_for_two_matches(shape, random):
    size, page = shape
    slots, games, standing = bracket(size, replace(PLAIN, page=page, third_place=True)), {}, {}
    for _ in range(25):
        meetings = play_out(
            slots, KnockoutState(range(1, size + 1), games, {} if random.random() < 0.1 else standing)
        )
        standing = sides(meetings)
        assert all(first is None or first != second for first, second in standing.values())
        waiting = [side for each in meetings if each.games and not each.winner for side in each.sides]
        assert len(waiting) == len(set(waiting))
        chosen = random.choice([each for each in meetings if each.games])
        games[chosen.tie] = {1: random.choice(chosen.sides)}
