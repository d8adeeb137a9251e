import json
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seeding.formats.engine.checks import check_format
from seeding.formats.engine.estimates import estimate
from seeding.formats.engine.filling import fill_pools
from seeding.formats.engine.formats import Fill, FormatError, Intake, Kind, StagePlan, Take
from seeding.formats.engine.presets import PRESETS
from seeding.formats.engine.sizes import cuts, pool_name, pool_sizes, share_tables

ROTATION, POOLS, FINALS = PRESETS["wcc-singles"].format
EIGHT = list(range(1, 9))


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_survives_being_stored(key):
    for plan in PRESETS[key].format:
        assert StagePlan.from_json(json.loads(json.dumps(plan.to_json()))) == plan


@pytest.mark.parametrize(
    ("stages", "reason"),
    [
        ((), "from 1 to 8 stages"),
        ((POOLS,), "everyone plays in the first stage"),
        ((ROTATION, FINALS, POOLS), "nothing can follow a knockout"),
        ((ROTATION, ROTATION), "only be the first stage"),
        ((replace(ROTATION, games=None),), "how many games"),
        ((replace(ROTATION, bye_points=9),), "more than the 8 points"),
        ((ROTATION, POOLS, replace(FINALS, flights=True)), "filled in blocks"),
        ((ROTATION, replace(POOLS, intake=Intake(Take.OVERALL, 1))), "at least 2 must go through"),
    ],
)
def test_a_chain_that_cannot_work_is_refused_with_the_reason(stages, reason):
    with pytest.raises(FormatError, match=reason):
        check_format(stages)


@pytest.mark.parametrize(
    ("fill", "pools"),
    [
        (Fill.ALTERNATE, [[1, 3, 5, 7], [2, 4, 6, 8]]),
        (Fill.SNAKE, [[1, 4, 5, 8], [2, 3, 6, 7]]),
        (Fill.BLOCKS, [[1, 2, 3, 4], [5, 6, 7, 8]]),
    ],
)
def test_pools_are_filled_by_rank(fill, pools):
    assert fill_pools(EIGHT, [4, 4], fill, seed=1) == pools


def test_a_random_fill_follows_its_seed():
    draws = [fill_pools(range(20), [10, 10], Fill.RANDOM, seed) for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


@given(st.lists(st.integers(1, 4), min_size=8, max_size=40), st.integers(1, 4), st.integers())
def test_every_pool_gets_its_share_of_each_tier(tiers, count, seed):
    sizes = pool_sizes(StagePlan("Pools", Kind.POOLS, pools=count), [len(tiers)])
    pools = fill_pools(range(len(tiers)), sizes, Fill.TIERS, seed, dict(enumerate(tiers)))
    assert [len(pool) for pool in pools] == sizes
    for tier in set(tiers):
        shares = [Counter(tiers[each] for each in pool)[tier] for pool in pools]
        assert max(shares) - min(shares) <= 1


@pytest.mark.parametrize(
    ("entrants", "sizes"), [(7, [7]), (14, [14]), (17, [9, 8]), (18, [9, 9]), (43, [11, 11, 11, 10])]
)
def test_pools_come_as_near_their_size_as_the_field_allows(entrants, sizes):
    assert pool_sizes(PRESETS["nca-singles"].format[0], [entrants]) == sizes


@pytest.mark.parametrize(("teams", "sizes"), [(40, [6, 6]), (9, [6, 3]), (7, [7])])
def test_the_title_pool_stays_full_in_a_small_field(teams, sizes):
    assert pool_sizes(PRESETS["wcc-doubles"].format[1], [teams]) == sizes


def test_lines_are_drawn_where_the_next_stage_divides_the_field():
    assert cuts(POOLS, [128]) == [[16]]
    assert cuts(PRESETS["wcc-doubles"].format[1], [68]) == [[6, 12]]
    assert cuts(FINALS, [8, 8]) == [[2], [2]]
    assert cuts(POOLS, [12]) == cuts(None, [12]) == [[]]


def test_pools_get_neighbouring_tables_and_share_out_a_shortage():
    assert share_tables([8, 7], range(11, 30)) == [[11, 12, 13, 14], [15, 16, 17]]
    assert share_tables([12, 6], [1, 2, 4]) == [[1, 2], [4]]
    assert share_tables([4, 4, 4], [1, 2]) == [[1], [2], [1]]


def test_pool_names_go_on_past_z():
    assert [pool_name(index) for index in (0, 25, 26, 27)] == ["A", "Z", "AA", "AB"]


def test_the_estimate_counts_games_boards_and_minutes():
    found = estimate(PRESETS["wcc-singles"].format, 127, 64)
    rows = [(each.fewest_games, each.most_games, each.matches, each.boards) for each in found.stages]
    assert rows == [(9, 10, 630, 64), (7, 7, 56, 8), (2, 2, 4, 2)]
    assert [each.minutes for each in found.stages] == [100, 70, 63]
    assert (found.minutes, found.notes) == (263, [])


def test_too_few_boards_mean_waves_for_pools_and_a_refusal_for_a_rotation():
    (night,) = estimate(PRESETS["club-night"].format, 9, 2).stages
    assert (night.waves, night.minutes, night.most_games) == (2, 180, 8)
    with pytest.raises(FormatError, match="needs 20 tables, and the event has 10"):
        estimate((ROTATION,), 40, 10)


def test_a_field_too_small_for_a_rotation_plays_a_round_robin():
    found = estimate(PRESETS["wcc-singles"].format, 14, 64)
    assert (found.format[0].kind, found.format[0].games) == (Kind.POOLS, 10)
    assert list(map(str, found.notes)) == [
        "Preliminary: 14 entrants are too few for a rotation of 10 games, so it is a round robin cut short "
        "to 10 games.",
        "Top 16: there are only 14 for the 16 places, so everyone goes through.",
    ]


@given(st.sampled_from(list(PRESETS)), st.integers(2, 150))
def test_an_adapted_format_needs_no_more_adapting(key, entrants):
    adapted = estimate(PRESETS[key].format, entrants, 100).format
    assert estimate(adapted, entrants, 100).format == adapted
