"""The pad plays a knockout on by itself, under each rule, with no network."""

import pytest
from playwright.sync_api import expect

from play.advancing.services.stage_draws import draw_stage
from scoring.engine.match_rules import MatchRule
from scoring.models import Device, Report, Result
from scoring.services.desk.cards import card_of, pile_of
from tests.builders.build import ACTOR
from tests.builders.pools import drawn
from tests.builders.real_formats import LONDON, play_to_form
from tests.builders.scores import report
from tests.harness.chromium import accessibility_faults, screenshot
from tests.scoring.matches import EXAMPLES, knockout, winners_in
from tests.scoring.pad.taps import enter, fits_without_scrolling, says, sync_now, tap
from tournaments.models import Game, Match

RACE = MatchRule(3)


def open_match(page, name):
    page.locator(".tile", has_text=name).first.click()


def reconnect(page):
    page.context.set_offline(False)
    sync_now(page)


def winners():
    return dict(Match.objects.values_list("key", "winner__number"))


@pytest.mark.parametrize(
    "name",
    [
        "a Quinte final with two draws",
        "a Quinte match that stops in mid-game",
        "a Quinte shootout",
        "a Wimbledon finish",
    ],
)
def test_a_worked_example_is_scored_with_no_network(open_pad, event, name):
    example = EXAMPLES[name]
    knockout(event, example.rule)
    page = open_pad("phone")
    page.context.set_offline(True)
    open_match(page, "Final")
    for number, game in enumerate(example.games, 1):
        tap(page, winners_in(game))
        if number == 4:
            expect(page.locator("#title")).to_have_text("Table 1 · Extra rounds")
            screenshot(page, "pad-shootout")
            assert accessibility_faults(page) == []
            tap(page, "b")
        if number == len(example.games) > 1:
            expect(page.locator("#standing")).to_have_text(f"Player 00{example.winner + 1} takes the match.")
        screenshot(page, f"pad-{name}-{number}")
        assert fits_without_scrolling(page)
        page.locator("#send").click()
    expect(page.locator(".tile")).to_have_count(len(example.games))
    reconnect(page)
    says(page, "All sent")
    assert [each.score.points for each in Result.objects.order_by("game__number")] == example.totals
    assert winners() == {"final": example.winner + 1}


def test_the_next_matches_are_paired_on_the_pad_and_one_in_play_carries_on_online(open_pad, event):
    knockout(event, RACE, 4, third_place=True)
    page = open_pad()
    page.context.set_offline(True)
    for match, rounds in (("Semifinal 1", "bb"), ("Semifinal 2", "aa")):
        open_match(page, match)
        enter(page, rounds)
    screenshot(page, "pad-paired-offline")
    open_match(page, "Third-place match")
    expect(page.locator("#sheet [data-name]")).to_have_text(["Player 001 #1", "Player 003 #3"])
    enter(page, "bb")
    page.get_by_role("button", name="Player 004").first.click()
    expect(page.locator("#sheet [data-name]")).to_have_text(["Player 002 #2", "Player 004 #4"])
    tap(page, "b")

    reconnect(page)
    expect(page.locator("#title")).to_contain_text("Table")
    page.reload()
    expect(page.locator("#round-1")).to_contain_text("0–2")
    enter(page, "b")

    says(page, "All sent")
    assert winners() == {"semi-1": 4, "semi-2": 2, "third": 3, "final": 4}
    assert Report.objects.filter(data__finished=True).count() == 4


def test_a_tablet_plays_on_against_someone_who_came_through_at_another_table(open_pad, event):
    knockout(event, RACE, 4, third_place=False)
    Device.objects.update(first_table=2, last_table=2)
    report(Game.objects.get(table=1), "aa")
    page = open_pad()
    page.context.set_offline(True)
    open_match(page, "Semifinal 2")
    enter(page, "bb")
    page.get_by_role("button", name="Player 001").click()
    enter(page, "bb")
    reconnect(page)
    says(page, "All sent")
    assert (winners()["final"], Game.objects.get(match__key="final").table) == (3, 1)


def test_a_match_paired_from_a_result_that_does_not_count_lands_on_nobody(open_pad, event):
    knockout(event, RACE, 3, third_place=False)
    page = open_pad()
    page.context.set_offline(True)
    open_match(page, "Semifinal")
    enter(page, "aa")
    page.get_by_role("button", name="Player 001").click()
    enter(page, "bb")
    report(Game.objects.get(), "bb")
    reconnect(page)
    says(page, "1 unsent · 2 to check")
    page.locator("#outbox-button").click()
    expect(page.locator("#entries")).to_contain_text("these two do not meet in this match")
    assert not Result.objects.filter(game__match__key="final").exists()


def test_one_flight_plays_matches_beside_anothers_round_robin(open_pad, event):
    first, _entrants = drawn(event, 12, *LONDON)
    play_to_form(first)
    stage = event.stages.last()
    draw_stage(stage, ACTOR)
    assert [bool(card_of(stage, each.entrant).match) for each in pile_of(stage).to_come] == [False] * 4 + [
        True
    ] * 2
    page = open_pad()
    expect(page.locator(".tile")).to_have_count(4)
    screenshot(page, "pad-mixed-flights")
    open_match(page, "Flight B")
    enter(page, "abab")
    expect(page.locator("#subtitle")).to_contain_text("Flight B")
    enter(page, "aaaa")
    open_match(page, "Semifinal 1")
    enter(page, "aaaaa")
    says(page, "All sent")
    assert sorted(map(str, Result.objects.filter(game__pool__stage=stage))) == ["10–0", "4–4", "8–0"]
