"""Who goes to which flight, and the places that follow. Entrant 23 finished third in the third pool."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from play.advancing.engine.advancing import line_up
from play.advancing.engine.deciding_results import at_stake_between_pools
from play.placings.order import StageOrder, final_order
from seeding.formats.engine.checks import check_format
from seeding.formats.engine.formats import Fill, FormatError, Intake, Kind, StagePlan, Take
from seeding.formats.engine.sizes import cuts
from tests.seeding.test_line_ups import finish


def each_pool(count):
    return Intake(Take.EACH_POOL, count)


MORNING = StagePlan("Morning", Kind.POOLS, pools=2)
BLOCKS = StagePlan("Afternoon", Kind.POOLS, pools=3, fill=Fill.BLOCKS)
TOP_OF_EACH_FIRST = replace(BLOCKS, by_flight=({"intake": each_pool(2)},))
PLAYOFFS = StagePlan("Playoffs", Kind.KNOCKOUT, each_pool(2), flights=True)
ONLY_B = replace(PLAYOFFS, intake=each_pool(0), by_flight=({}, {"intake": each_pool(2)}))


def test_flight_a_takes_the_top_of_each_pool_and_the_rest_go_by_merit():
    found = line_up(finish([30, 29, 28, 27], [9, 8, 7, 6]), TOP_OF_EACH_FIRST, 1)
    assert found.pools == [[1, 11, 2, 12], [3, 4], [13, 14]]
    assert cuts(TOP_OF_EACH_FIRST, [4, 4]) == [[2], [2]]


def test_only_a_tie_that_decides_a_flight_needs_a_shootout():
    assert line_up(finish([9, 7, 3, 1], [9, 8, 7, 2]), TOP_OF_EACH_FIRST, 1).ties == []
    assert line_up(finish([9, 7, 7, 1], [9, 8, 3, 2]), TOP_OF_EACH_FIRST, 1).ties == [[2, 3]]
    assert line_up(finish([9, 7, 5, 3], [9, 8, 3, 2]), TOP_OF_EACH_FIRST, 1).ties == [[4, 13]]


def test_two_snaked_pools_can_be_the_top_flight():
    plan = replace(BLOCKS, pools=1, sizes=(2, 2, 3, 2), top_pools=2)
    assert line_up(finish(range(9, 0, -1)), plan, 1).pools == [[1, 4], [2, 3], [5, 6, 7], [8, 9]]
    assert cuts(plan, [9]) == [[4, 7]]
    ended = finish([9, 4, 1], [8, 7, 1], [30, 20, 10], ranked=True, top_pools=2)
    assert line_up(ended, PLAYOFFS, 1).pools == [[1, 11, 2, 12], [21, 22]]


def test_a_flight_that_sits_out_keeps_the_letters_of_those_below_it():
    ended = finish([3, 2, 1], [3, 2, 1], [3, 2, 1], ranked=True)
    found = line_up(ended, ONLY_B, 1)
    assert (found.pools, found.ties) == ([[], [11, 12]], [])
    without_a = replace(ended, pools=ended.pools[1:], indexes=[1, 2])
    assert line_up(without_a, PLAYOFFS, 1).pools == [[], [11, 12], [21, 22]]


def test_a_small_flight_does_not_borrow_from_the_next():
    best_of_each = replace(BLOCKS, pools=2, intake=each_pool(4))
    assert line_up(finish([2, 1], [5, 4, 3, 2, 1], ranked=True), best_of_each, 1).pools == [
        [1, 2],
        [11, 12, 13, 14],
    ]


@pytest.mark.parametrize(
    ("stages", "reason"),
    [
        ((replace(MORNING, by_flight=({"kind": Kind.KNOCKOUT},)),), "its pools are equals"),
        (
            (MORNING, replace(BLOCKS, by_flight=({}, {"intake": each_pool(1)}))),
            "flight B: say first who goes",
        ),
        ((BLOCKS, replace(PLAYOFFS, by_flight=({}, {}, {}, {"page": True}))), "flight D, but no such flight"),
        ((BLOCKS, replace(PLAYOFFS, by_flight=({"twice": True},))), "flight A: “twice” has no effect"),
        ((BLOCKS, replace(PLAYOFFS, by_flight=({"pools": 2},))), "“pools” cannot differ"),
        ((BLOCKS, replace(PLAYOFFS, by_flight=({"kind": Kind.SWISS},))), "cannot play Swiss while"),
        ((BLOCKS, replace(PLAYOFFS, intake=each_pool(0))), "no flight plays it"),
        (
            (BLOCKS, replace(ONLY_B, kind=Kind.POOLS), replace(PLAYOFFS, by_flight=({"page": True},))),
            "come back",
        ),
        (
            (MORNING, replace(BLOCKS, sizes=(4, 4, 4), intake=Intake(Take.OVERALL, 16))),
            "add up to 12, but 16",
        ),
    ],
)
def test_flights_that_cannot_be_played_are_refused(stages, reason):
    with pytest.raises(FormatError, match=reason):
        check_format(stages)


@given(
    st.lists(st.lists(st.integers(0, 9), min_size=2, max_size=7), min_size=2, max_size=4),
    st.lists(
        st.builds(Intake, st.sampled_from([Take.OVERALL, Take.EACH_POOL]), st.integers(2, 5)), max_size=2
    ),
    st.sampled_from([Intake(), Intake(Take.OVERALL, 9), each_pool(3)]),
    st.integers(1, 2),
    st.booleans(),
)
def test_everyone_goes_to_one_flight_and_never_below_a_worse_pool_mate(
    pools, intakes, intake, top_pools, ranked
):
    own = tuple({"intake": each} for each in intakes)
    plan = replace(BLOCKS, pools=4, intake=intake, top_pools=top_pools, by_flight=own)
    ended = finish(*pools, ranked=ranked)
    found = line_up(ended, plan, 1)
    flights = {each: max(0, index + 1 - top_pools) for index, pool in enumerate(found.pools) for each in pool}
    flights |= dict.fromkeys(found.reserves, 99)
    assert sorted(sum(found.pools, found.reserves)) == sorted(
        each.entrant for pool in ended.pools for each in pool
    )
    for pool in ended.pools:
        assert [flights[each.entrant] for each in pool] == sorted(flights[each.entrant] for each in pool)


@given(
    st.lists(st.lists(st.integers(0, 60), min_size=4, max_size=6), min_size=2, max_size=3),
    st.integers(0, 3),
    st.integers(0, 8),
)
def test_a_result_that_is_not_at_stake_moves_nobody_between_flights(pools, index, gained):
    before = finish(*pools)
    drawn = line_up(before, TOP_OF_EACH_FIRST, 1)
    if not at_stake_between_pools(
        before, TOP_OF_EACH_FIRST, drawn, {index + 1: (pools[0][index], pools[0][index] + 8)}
    ):
        pools[0][index] += gained
        assert list(map(set, line_up(finish(*pools), TOP_OF_EACH_FIRST, 1).pools)) == list(
            map(set, drawn.pools)
        )


@given(st.data())
def test_places_run_through_the_flights_whatever_each_played(data):
    """The model: by first flight, then by how many playoffs they reached, then by their place in the last."""
    flights = [list(range(10 * index, 10 * index + data.draw(st.integers(2, 6)))) for index in range(3)]
    stages, keys = [], {}
    for depth in range(data.draw(st.integers(1, 4))):
        flights = [data.draw(st.permutations(flight)) for flight in flights]
        stages.append(StageOrder([[[each] for each in flight] for flight in flights], from_each=depth > 0))
        keys |= {each: (each // 10, -depth, flight.index(each)) for flight in flights for each in flight}
        flights = [flight[: data.draw(st.integers(0, 4))] for flight in flights]
    assert final_order(stages) == [[each] for each in sorted(keys, key=keys.get)]
