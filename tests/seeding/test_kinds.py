from dataclasses import fields, replace

import pytest

from seeding.formats.engine.checks import check_format
from seeding.formats.engine.estimates import estimate, require_playable
from seeding.formats.engine.formats import (
    BEST_OF_THREE,
    Fill,
    FormatError,
    Intake,
    Kind,
    StagePlan,
    Take,
)
from seeding.formats.engine.settings import plan_as_sent
from seeding.formats.engine.sizes import pool_sizes
from seeding.formats.services.stages import apply_format, format_of
from seeding.kinds import KINDS
from tests.builders import build
from tournaments.models import Stage

POOLS = StagePlan("Pools", Kind.POOLS)
SWISS = StagePlan("Swiss", Kind.SWISS, games=4)
KNOCKOUT = StagePlan("Knockout", Kind.KNOCKOUT)


def test_every_kind_of_stage_has_a_class_and_every_setting_a_kind():
    assert set(KINDS) == set(Kind) == set(Stage.Kind)
    used = {"name", "kind", "intake"}.union(*(kind.settings for kind in KINDS.values()))
    assert used == {each.name for each in fields(StagePlan)}


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        (replace(SWISS, third_place=True), "Swiss: “third_place” has no effect in Swiss"),
        (replace(POOLS, final=BEST_OF_THREE), "“final” has no effect in round-robin pools"),
        (replace(KNOCKOUT, games=3), "“games” has no effect in a knockout"),
        (StagePlan("First", Kind.ROTATION, games=3, pools=2), "“pools” has no effect in a rotation"),
        (replace(POOLS, pool_size=(4, 5)), "“pool_size” has no effect with “pools”"),
        (replace(POOLS, pools=3, sizes=(4, 4)), "“pools” has no effect with “sizes”"),
        (replace(KNOCKOUT, page=True, third_place=True), "“third_place” has no effect with “page”"),
        (replace(POOLS, intake=Intake(Take.ALL, 8)), "“count” has no effect with “take”"),
    ],
)
def test_a_setting_without_effect_is_refused_by_name(plan, reason):
    with pytest.raises(FormatError, match=reason):
        check_format((plan,))


@pytest.mark.django_db
def test_a_stage_that_the_first_release_stored_or_returned_may_have_such_settings():
    returned = {
        "name": "Knockout",
        "kind": "knockout",
        "intake": {"take": "all", "count": 8, "wildcards": 0},
        "games": 5,
        "rounds": 4,
        "tiebreaks": ["points"],
        "bye_points": 4,
        "withdrawals": "byes",
        "pools": 1,
        "pool_size": [4, 6],
        "fill": "random",
        "twice": True,
        "flights": False,
        "page": False,
        "third_place": False,
        "match": {"race_to": 9, "best_of": 1},
        "final": {"race_to": 9, "best_of": 1},
    }
    assert plan_as_sent(returned) == KNOCKOUT
    event = build.event()
    Stage.objects.create(
        event=event, position=1, name="Knockout", kind="knockout", bye_points=4, plan=returned
    )
    apply_format(event, format_of(event), build.ACTOR)
    assert format_of(event) == (KNOCKOUT,)


@pytest.mark.parametrize(
    ("entrants", "sizes"),
    [
        (42, [12, 10, 10, 10]),
        (44, [12, 11, 11, 10]),
        (39, [12, 9, 9, 9]),
        (33, [12, 11, 10]),
        (13, [13]),
        (5, [5]),
    ],
)
def test_lower_flights_share_the_difference_when_the_field_is_not_as_planned(entrants, sizes):
    assert pool_sizes(replace(POOLS, sizes=(12, 10, 10, 10), fill=Fill.BLOCKS), [entrants]) == sizes


def test_pools_wait_for_any_free_board():
    (stage,) = estimate((replace(POOLS, pools=3),), 18, 5).stages
    assert (stage.waves, stage.boards) == (2, 5)


def test_a_draw_of_more_than_20000_games_is_refused_with_a_way_out():
    require_playable(POOLS, [200], 100)
    with pytest.raises(FormatError, match=r"201 entrants would play 20100 games.* Use more pools"):
        require_playable(POOLS, [201], 100)
