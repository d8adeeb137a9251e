"""Swiss within pools."""

from dataclasses import replace
from random import Random

import pytest
from django.forms import model_to_dict
from django.urls import reverse

from play.changes.services.late_entries import register_late
from play.changes.services.withdrawals import withdraw
from play.placings.results import event_results
from play.rehearsal.autoplay import play_event
from play.schedules.swiss import pair_next_game, unpair_last_game
from play.upgrades.from_0_1 import add_facts
from seeding.formats.engine.presets import PRESETS
from seeding.formats.engine.sentences import describe
from seeding.formats.services.stages import apply_format, plan_of
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.pools import SWISS, drawn, games_in, play, row, schedule
from tournaments.errors import Refusal
from tournaments.models import Seat


def test_the_dutch_championship_plays_four_games_within_each_pool_of_eleven(event):
    build.entrants(event, 44)
    swiss, _knockout = apply_format(event, PRESETS["dutch-championship"].format, ACTOR)
    play_event(event, ACTOR, Random(1))
    pool_of = dict(Seat.objects.filter(pool__stage=swiss).values_list("entrant", "pool"))
    games = list(games_in(swiss).without_byes())
    assert [pool.seats.count() for pool in swiss.pools.all()] == [11] * 4
    assert len({frozenset(game.entrant_ids) for game in games}) == len(games) == 4 * 5 * 4
    assert all({pool_of[each] for each in game.entrant_ids} == {game.pool_id} for game in games)
    assert event_results(event).final
    assert describe(plan_of(swiss), [11] * 4) == (
        "Everyone plays in 4 Swiss games within 4 pools of 11, split evenly by rank (snake)."
    )


def test_every_pool_is_shown_paired_and_taken_back_together(organiser_client, event):
    stage, entrants = drawn(event, 9, SWISS, pools=2)
    play(stage)
    late = register_late(event, "Lee Tardy", ACTOR).entrant
    first = schedule(stage)
    pair_next_game(stage, ACTOR)
    page = organiser_client.get(reverse("play:swiss", args=[stage.pk]))
    assert all(each.name in page.text for each in [*entrants, late])
    assert "Waiting for 5 results" in page.text
    unpair_last_game(stage, ACTOR, number=2)
    assert schedule(stage) == first


def test_a_pool_that_runs_out_of_opponents_does_not_hold_up_the_other(organiser_client, event):
    stage, _ = drawn(event, 8, SWISS, pools=2)
    play(stage)
    small, other = stage.pools.all()
    leaving, staying = small.games.all()
    for entrant in (leaving.side_a, leaving.side_b):
        withdraw(entrant, ACTOR)
    pair_next_game(stage, ACTOR)
    assert {game.pool for game in games_in(stage).filter(number=2)} == {other}
    assert row(stage, staying.side_a).counted == 1
    assert "sits the game out" in organiser_client.get(reverse("play:swiss", args=[stage.pk])).text
    play(stage)
    for seat in other.seats.all()[1:]:
        withdraw(seat.entrant, ACTOR)
    with pytest.raises(Refusal, match="at least two"):
        pair_next_game(stage, ACTOR)


def test_pools_that_the_first_release_ignored_do_not_come_into_force(event):
    (stage,) = apply_format(event, (replace(SWISS, pools=4),), ACTOR)
    stored = model_to_dict(stage) | {"games_intended": None, "games": 3}
    add_facts({"tournaments.event": [model_to_dict(event)], "tournaments.stage": [stored]})
    stage.plan = stored["plan"]
    assert plan_of(stage) == SWISS
