from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from play.advancing.engine.advancing import Finisher, StageFinish, line_up
from play.advancing.engine.deciding_results import at_stake_between_pools, deciding_places
from play.placings.order import StageOrder, final_order, numbered
from scoring.engine.criteria import ShootoutOrder
from seeding.formats.engine.formats import Fill, FormatError, Intake, Kind, StagePlan, Take

TOP_FOUR = StagePlan("Pools", Kind.POOLS, Intake(Take.OVERALL, 4), pools=2, fill=Fill.ALTERNATE)
ONE_POOL = replace(TOP_FOUR, pools=1)
CROSSOVER = StagePlan("Finals", Kind.KNOCKOUT, Intake(Take.EACH_POOL, 2))


def finish(*pools, **options):
    """From each pool's points. Those of the first are entrants 1, 2 …, those of the second 11, 12 …"""
    tables = [
        [
            Finisher(10 * pool + number, pool, 1 + sum(p > own for p in points), (Fraction(own), Fraction(0)))
            for number, own in enumerate(points, 1)
        ]
        for pool, points in enumerate(pools)
    ]
    return StageFinish([sorted(table, key=lambda each: each.rank) for table in tables], **options)


def test_the_next_in_rank_takes_the_place_of_a_qualifier_who_has_gone():
    found = line_up(finish([9, 8, 7, 6, 5, 4], gone={1}), TOP_FOUR, 1)
    assert (found.pools, found.replaced, found.reserves) == ([[5, 3], [2, 4]], {1: 5}, [6])


def test_everyone_can_move_up_instead():
    assert line_up(finish([9, 8, 7, 6, 5], gone={1}), TOP_FOUR, 1, close_ranks=True).pools == [[2, 4], [3, 5]]


def test_a_pools_qualifier_is_replaced_from_their_own_pool():
    assert line_up(finish([9, 8, 1], [7, 6, 5], gone={2}), CROSSOVER, 1).replaced == {2: 3}


def test_a_shootout_is_needed_only_where_a_tie_decides_a_place_or_a_pool():
    level = finish([9, 9, 7, 6, 6, 2, 2])
    assert line_up(level, TOP_FOUR, 1).ties == [[1, 2], [4, 5]]
    assert line_up(level, ONE_POOL, 1).ties == [[4, 5]]
    assert line_up(replace(level, gone={3}), ONE_POOL, 1).ties == []
    knockout = line_up(level, replace(ONE_POOL, kind=Kind.KNOCKOUT), 1)
    assert (knockout.ties, knockout.seeding_ties) == ([[4, 5]], [[1, 2]])


def test_a_shootout_settles_a_tie_between_pools():
    assert line_up(finish([9, 8, 5], [7, 5, 1]), ONE_POOL, 1).ties == [[3, 12]]
    settled = line_up(finish([9, 8, 5], [7, 5, 1], shootouts=[ShootoutOrder({12: 1, 3: 2})]), ONE_POOL, 1)
    assert (settled.pools, settled.ties) == ([[1, 2, 11, 12]], [])


def level_with_another_pool(**options):
    """Entrants 2, 3 and 12 have the same points and 20s, but 2 finished above 3, as by head-to-head."""
    first, second = finish([9, 5, 5], [8, 5, 1]).pools
    return StageFinish([[*first[:2], replace(first[2], rank=3)], second], **options)


def numbers(groups):
    return [[each.entrant for each in group] for group in groups]


@pytest.mark.parametrize(
    ("places", "order"),
    [
        ({3: 1, 2: 2, 12: 3}, [[2], [3], [12]]),
        ({3: 1, 12: 2, 2: 3}, [[12], [2], [3]]),
        ({12: 1, 2: 2, 3: 2}, [[12], [2], [3]]),
        ({2: 1, 3: 2, 12: 2}, [[2], [3, 12]]),
    ],
)
def test_a_shootout_between_pools_keeps_the_order_of_each(places, order):
    ended = level_with_another_pool(shootouts=[ShootoutOrder(places)])
    assert numbers(ended.overall())[2:-1] == numbers(ended.by_merit())[2:-1] == order


def test_pool_mates_need_no_shootout_once_their_rival_from_another_pool_has_gone():
    top_three = replace(ONE_POOL, intake=Intake(Take.OVERALL, 3))
    found = line_up(level_with_another_pool(gone={12}), top_three, 1)
    assert (found.pools, found.ties) == ([[1, 11, 2]], [])


def test_someone_who_went_home_without_shooting_out_holds_no_pool_mate_back():
    assert numbers(level_with_another_pool(gone={2}).overall())[2:-1] == [[3, 12], [2]]
    shootout = ShootoutOrder({3: 1, 12: 2, 2: 7}, absent={2})
    assert numbers(level_with_another_pool(shootouts=[shootout]).overall())[2:-1] == [[3], [12], [2]]


def test_pool_winners_meet_the_other_pools_runner_up():
    (seeds,) = line_up(finish([9, 4, 1], [8, 7, 1]), CROSSOVER, 1).pools
    assert {(seeds[0], seeds[3]), (seeds[1], seeds[2])} == {(1, 12), (11, 2)}


def test_wildcards_go_to_the_best_of_the_rest():
    plan = replace(CROSSOVER, intake=Intake(Take.EACH_POOL, 1, wildcards=1))
    assert line_up(finish([5, 4, 1], [9, 8, 7], [6, 2, 1]), plan, 1).pools == [[11, 21, 1, 12]]


def test_each_class_of_pool_gets_its_own_flight():
    flights = replace(CROSSOVER, flights=True)
    assert line_up(finish([5, 4, 1], [9, 8, 7], ranked=True), flights, 1).pools == [[1, 2], [11, 12]]


@given(
    st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=7), min_size=2, max_size=4),
    st.builds(
        StagePlan,
        st.just("Next"),
        st.sampled_from([Kind.POOLS, Kind.SWISS, Kind.KNOCKOUT]),
        st.builds(Intake, st.sampled_from(Take), st.integers(2, 9), st.integers(0, 2)),
        pools=st.integers(1, 3),
        fill=st.sampled_from(Fill),
    ),
    st.booleans(),
    st.booleans(),
    st.sets(st.sampled_from([1, 2, 11, 12, 21])),
)
def test_every_finisher_goes_on_once_or_waits_or_has_gone(pools, plan, ranked, close_ranks, gone):
    ended = finish(*pools, ranked=ranked, gone=gone)
    present = {each.entrant for pool in ended.pools for each in pool} - gone
    try:
        found = line_up(ended, plan, 1, close_ranks=close_ranks)
    except FormatError:
        assert gone
    else:
        assert sorted(sum(found.pools, found.reserves)) == sorted(present)
        assert min(map(len, found.pools)) >= 2


def test_lines_fall_wherever_the_next_place_down_leads_somewhere_else():
    table = finish([9, 8, 7, 6, 5, 4])
    assert deciding_places(table, ONE_POOL, line_up(table, ONE_POOL, 1)) == [[4]]
    assert deciding_places(table, TOP_FOUR, line_up(table, TOP_FOUR, 1)) == [[1, 2, 3, 4]]
    table = replace(table, gone={2})
    assert deciding_places(table, ONE_POOL, line_up(table, ONE_POOL, 1)) == [[5]]


def test_a_missing_result_matters_between_pools_only_within_reach_of_the_line():
    table = finish([30, 19, 12], [20, 18, 3])
    ranges = {1: (30, 38), 3: (12, 20), 13: (3, 11)}
    assert at_stake_between_pools(table, ONE_POOL, line_up(table, ONE_POOL, 1), ranges) == {3}


@given(
    st.lists(st.lists(st.integers(0, 60), min_size=3, max_size=6), min_size=2, max_size=3),
    st.sampled_from([TOP_FOUR, ONE_POOL, replace(ONE_POOL, intake=Intake(Take.EACH_POOL, 1, wildcards=1))]),
    st.integers(0, 2),
    st.integers(0, 8),
)
def test_a_result_that_is_not_at_stake_never_changes_who_goes_where(pools, plan, index, gained):
    before = finish(*pools)
    drawn = line_up(before, plan, 1)
    ranges = {index + 1: (pools[0][index], pools[0][index] + 8)}
    if not at_stake_between_pools(before, plan, drawn, ranges):
        pools[0][index] += gained
        assert list(map(set, line_up(finish(*pools), plan, 1).pools)) == list(map(set, drawn.pools))


def test_places_run_through_the_whole_of_a_before_b():
    pools = StageOrder([[[1], [2], [3]], [[4], [5], [6]]])
    playoffs = StageOrder([[[2], [1]], [[5], [4]]], from_each=True, brackets={0, 1})
    assert final_order([StageOrder([[[7], [1, 2, 3, 4, 5, 6]]]), pools, playoffs]) == [
        [entrant] for entrant in (2, 1, 3, 5, 4, 6, 7)
    ]


def test_those_who_go_out_together_are_placed_by_the_stage_before():
    swiss = StageOrder([[[4], [3], [2], [1], [5, 6], [7]]])
    knockout = StageOrder([[[1], [2], [3, 4]]], brackets={0})
    places = numbered(final_order([swiss, knockout], last=[2]))
    assert places == [(1, 1), (2, 4), (3, 3), (4, 5), (4, 6), (6, 7), (7, 2)]
