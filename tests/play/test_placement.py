"""Losers who play on for exact places, and crossovers between pools."""

from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from hall.models import Screen
from play.advancing.services.previews import preview_draw
from play.advancing.services.stage_draws import draw_stage
from play.changes.services.withdrawals import reinstate, withdraw
from play.placings.results import event_results
from scoring.services.standings import stage_standings
from seeding.formats.engine.estimates import estimate
from seeding.formats.engine.formats import Kind, StagePlan
from seeding.formats.engine.settings import plan_as_sent
from seeding.formats.services.stages import apply_format
from seeding.pairing.brackets import bracket
from seeding.pairing.knockout import NOBODY, KnockoutState, finishing_order, play_out
from tests.builders import build, scores
from tests.builders.build import ACTOR
from tests.builders.pools import ROUND_ROBIN, drawn, play, schedule
from tests.builders.real_formats import EUROPEAN_2018, play_to_form
from tournaments.match_names import match_order
from tournaments.models import Match

PLACEMENT = StagePlan("Knockout", Kind.KNOCKOUT, placement=True)
CROSSOVERS = StagePlan("Finals", Kind.KNOCKOUT, third_place=True, crossovers_after=4)


def played_out(size, plan, choose):
    """The matches and the places, with `choose` naming each winner."""
    seeds, games = list(range(1, size + 1)), {}
    while True:
        matches = play_out(bracket(size, plan), KnockoutState(seeds, games))
        if not (ready := [each for each in matches if all(each.sides) and each.winner is None]):
            return matches, finishing_order(matches, seeds)
        playing = [side for each in ready for side in each.sides]
        assert len(playing) == len(set(playing))
        games |= {each.tie: {1: choose(each.sides)} for each in ready}


@pytest.mark.parametrize("size", [*range(2, 19), 24, 33])
@pytest.mark.parametrize("plan", [PLACEMENT, CROSSOVERS, replace(CROSSOVERS, crossovers_after=2)])
def test_everyone_gets_a_place_of_their_own_below_whoever_beat_them(size, plan):
    assert played_out(size, plan, min)[1] == [[seed] for seed in range(1, size + 1)]
    matches, order = played_out(size, plan, Random(size).choice)
    places = {each: place for place, (each,) in enumerate(order, 1)}
    for seed in places:
        steps = [match_order(each.slot.key)[0] for each in matches if seed in each.sides]
        assert steps == sorted(set(steps))
    assert all(places[each.winner] < places[each.loser] for each in matches)
    assert all(places[each.winner] == each.slot.winner_place for each in matches if each.slot.winner_place)


def test_sixteen_play_four_matches_each():
    (stage,) = estimate((PLACEMENT,), 16, 8).stages
    assert (stage.matches, stage.fewest_games, stage.most_games) == (32, 4, 4)


def test_the_settings_come_back_from_json():
    plan = replace(PLACEMENT, crossovers_after=8)
    assert plan_as_sent(plan.to_json()) == plan


def places_of(event):
    return [each.entrant for each in event_results(event).placings]


def test_eight_play_twelve_matches_that_the_public_can_follow(client, event):
    stage, entrants = drawn(event, 8, PLACEMENT)
    play_to_form(stage)
    assert (Match.objects.count(), places_of(event)) == (12, entrants)
    page = client.get(reverse("hall:bracket", args=[event.pk])).text
    assert all(name in page for name in ("Places 5–8, match 2", "Match for place 5", "Match for place 7"))


def lose_quarterfinal(number):
    game = Match.objects.get(key=f"quarter-{number}").games.get()
    scores.report(game, "aaaaa")
    return game


def test_a_loser_who_goes_home_gives_walkovers_and_comes_last(event):
    stage, entrants = drawn(event, 8, PLACEMENT)
    for number in range(1, 5):
        lose_quarterfinal(number)
    before, fifth = schedule(stage), entrants[4]
    withdraw(fifth, ACTOR)
    reinstate(fifth, ACTOR)
    assert {each[0] for each in schedule(stage)} == {each[0] for each in before}
    withdraw(fifth, ACTOR)
    play_to_form(stage)
    assert places_of(event)[4:] == [entrants[5], entrants[7], entrants[6], fifth]


def test_two_who_both_give_up_come_below_those_who_played_on():
    _matches, order = played_out(8, PLACEMENT, lambda sides: NOBODY if sides == (4, 5) else min(sides))
    assert order == [[1], [2], [3], [6], [8], [7], [4, 5]]


def test_a_correction_sends_the_other_one_to_play_for_places(event):
    _stage, entrants = drawn(event, 8, PLACEMENT)
    game, _other = lose_quarterfinal(1), lose_quarterfinal(2)
    scores.correct(game, "bbbbb")
    match = Match.objects.get(key="places5to8-1")
    assert {match.side_a, match.side_b} == {entrants[0], entrants[4]}


def test_two_pools_cross_over_place_by_place_as_at_the_european_open_2018(event):
    build.entrants(event, 20)
    format = replace(EUROPEAN_2018[1], pools=3, sizes=(8, 8, 4)), EUROPEAN_2018[2]
    pools, finals = apply_format(event, format, ACTOR)
    draw_stage(pools, ACTOR)
    play_to_form(pools)
    draw_stage(finals, ACTOR)
    names = {
        row.id: f"{each.pool.name}{row.rank}" for each in stage_standings(pools).pools for row in each.rows
    }
    sides = {
        each.key: sorted([names[each.side_a_id], names[each.side_b_id]])
        for each in Match.objects.exclude(side_a=None)
    }
    assert sorted(sides.pop(f"semi-{number}") for number in (1, 2)) == [["A1", "B2"], ["A2", "B1"]]
    assert sides == {f"place{2 * rank - 1}": [f"A{rank}", f"B{rank}"] for rank in range(3, 9)}
    play_to_form(finals, upset=True)
    placed = [names[each.pk] for each in places_of(event)]
    assert placed[4:8] + placed[16:] == ["B3", "A3", "A4", "B4", "C1", "C2", "C3", "C4"]


def test_a_tie_for_which_place_to_play_for_needs_a_shootout(event):
    pools, _ = drawn(event, 6, replace(ROUND_ROBIN, pools=2), CROSSOVERS)
    play(pools, score=(4, 4))
    assert [len(tie) for tie in preview_draw(event.stages.last()).ties] == [3, 3]


def test_a_screen_shows_the_matches_for_lower_places(client, event):
    drawn(event, 12, PLACEMENT)
    screen = Screen.objects.create(tournament=event.tournament, name="Stage", event=event, panels=["bracket"])
    assert (
        "Match for place 11" in client.get(reverse("hall:screen", args=[event.tournament_id, screen.pk])).text
    )
