"""Events in flights, played from the first draw to their places."""

import os
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from play.advancing.services.finishing import finish_event
from play.advancing.services.previews import preview_draw
from play.advancing.services.stage_draws import draw_stage
from play.now.overall import overall_table
from play.placings.results import event_results
from play.rehearsal.autoplay import play_event
from scoring.services.standings import stage_standings
from seeding.formats.engine.estimates import estimate
from seeding.formats.engine.flows import flows
from seeding.formats.engine.formats import Fill, FormatError, Intake, Kind, StagePlan, Take
from seeding.formats.services.stages import apply_format
from seeding.rotation.services.seating import draw_seats
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.real_formats import OWEN_SOUND, play_to_form
from tests.builders.scores import beat
from tests.builders.stages import entrant
from tests.seeding.any_format import any_format
from tournaments.errors import Refusal
from tournaments.models import Game, Match, Seat


def played(event, format, entrants, seed=1):
    """Each entrant's place, by id."""
    build.entrants(event, entrants)
    apply_format(event, format, ACTOR)
    play_event(event, ACTOR, Random(seed))
    return {each.entrant.pk: each.place for each in event_results(event).placings}


def members(event, position):
    """The ids in each pool of a stage, by the pool's index."""
    found = {}
    seats = Seat.objects.filter(pool__stage__event=event, pool__stage__position=position)
    for pool, pk in seats.order_by("pool__position").values_list("pool__position", "entrant"):
        found.setdefault(pool - 1, []).append(pk)
    return found


def test_owen_sound_2019(event):
    places = played(event, OWEN_SOUND, 26)
    afternoon, fours = (stage_standings(event.stages.get(position=each)).pools for each in (2, 3))
    assert [len(pool.rows) for pool in afternoon] == [9, 9, 8]
    (fifth,) = (row.id for row in afternoon[0].rows[4:5])
    assert [places[each] for each in (fifth, fours[1].rows[0].id, fours[2].rows[0].id)] == [5, 10, 19]
    final = Match.objects.get(pool__stage__event=event)
    assert {final.side_a_id, final.side_b_id} == {row.id for row in fours[0].rows[:2]}
    assert (places[final.winner_id], final.games.get().race_to) == (1, 11)
    assert [podium.name for podium in event_results(event).podiums] == ["A", "B", "C"]


@pytest.mark.parametrize("seed", range(int(os.environ.get("FLIGHT_SEEDS", "5"))))
def test_any_format_is_played_as_its_picture_says(event, seed):
    entrants = 8 + seed % 6
    format = tuple(plan if plan.is_bracket else replace(plan, games=3) for plan in any_format(seed))
    try:
        stages = estimate(format, entrants, 64).stages
    except FormatError:
        return
    places = played(event, format, entrants, seed)
    assert len(places) == entrants
    for position, (stage, flights) in enumerate(zip(stages, flows(stages, entrants), strict=True), 1):
        pools = members(event, position)
        assert {pool: len(ids) for pool, ids in pools.items()} == {
            pool: size for pool, size in enumerate(stage.sizes) if size
        }
        if not stage.plan.has_brackets:
            assert (
                Game.objects.without_byes().filter(pool__stage=event.stages.all()[position - 1]).count()
                == stage.matches
            )
        if position == len(stages):
            for flight in (each for each in flights if each.size and each.first_place):
                assert (
                    min(places[each] for pool in flight.pools for each in pools[pool]) == flight.first_place
                )


def test_what_a_lower_flight_left_open_is_shown_before_the_finish(organiser_client, event):
    build.entrants(event, 5)
    flights = StagePlan("Flights", Kind.POOLS, sizes=(3, 2), fill=Fill.BLOCKS)
    first, final = apply_format(
        event, (flights, StagePlan("Final", Kind.KNOCKOUT, Intake(Take.OVERALL, 2))), ACTOR
    )
    draw_stage(first, ACTOR)
    for winner, loser in ((1, 2), (1, 3), (2, 3)):
        beat(first.pools.first(), entrant(first, winner), entrant(first, loser))
    draw_stage(final, ACTOR)
    play_to_form(final)
    address = reverse("play:finish", args=[event.pk])
    assert "could change the places in a lower flight" in organiser_client.get(address).text

    beat(first.pools.last(), entrant(first, 4), entrant(first, 5), (4, 4))
    assert reverse("play:shootout", args=[first.pk]) in organiser_client.get(address).text
    finish_event(event, ACTOR)
    assert [each.place for each in event_results(event).placings] == [1, 2, 3, 4, 4]


def test_pools_ranked_by_match_points_are_compared_by_them_too(event):
    """2 wins twice narrowly. 1, in the other pool, has more points from a large win and a draw."""
    build.entrants(event, 6)
    pools = StagePlan("Pools", Kind.POOLS, pools=2, tiebreaks=("match_points", "points"))
    first, final = apply_format(
        event, (pools, StagePlan("Final", Kind.KNOCKOUT, Intake(Take.OVERALL, 3))), ACTOR
    )
    draw_stage(first, ACTOR)

    def play(one, other, points):
        pool = first.pools.get(seats__entrant__number=one)
        beat(pool, entrant(first, one), entrant(first, other), points)

    for result in ((1, 4, (8, 0)), (1, 5, (4, 4)), (4, 5, (4, 4)), (2, 3, (5, 3)), (3, 6, (5, 3))):
        play(*result)
    assert [{game.side_a.number, game.side_b.number} for game in preview_draw(final).deciding] == [{2, 6}]
    play(2, 6, (5, 3))
    table = overall_table(stage_standings(first))
    assert [(row.entrant.number, row.match_points_text) for row in table.rows[:3]] == [
        (2, "4"),
        (1, "3"),
        (5, "2"),
    ]


@pytest.mark.parametrize(
    ("plan", "draw"),
    [
        (StagePlan("First", Kind.ROTATION, games=99), draw_seats),
        (StagePlan("First", Kind.SWISS, games=99), draw_stage),
        (StagePlan("First", Kind.POOLS, pools=2), draw_stage),
    ],
)
def test_a_draw_of_too_many_games_is_refused_with_a_way_out(tournament, plan, draw):
    event = build.event(tournament, last_table=300)
    build.entrants(event, 410)
    (stage,) = apply_format(event, (plan,), ACTOR)
    with pytest.raises(Refusal, match=r"a draw can hold 20000. Use more pools, or play fewer games"):
        draw(stage, ACTOR)
    assert not stage.pools.exists()
