"""Keying games on the score pad, by each set of rules."""

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from scoring.engine.match_rules import MatchRule
from scoring.engine.scores import Score
from scoring.models import Device, Report, Result
from tests.builders import build
from tests.builders.pools import drawn
from tests.builders.scores import report
from tests.builders.stages import KNOCKOUT
from tests.harness.chromium import accessibility_faults, double_tap, screenshot
from tests.scoring.counter import give
from tests.scoring.matches import knockout
from tests.scoring.pad.taps import choose, enter, fits_without_scrolling, says, tap, twenties
from tournaments.models import Event, Game, Stage


def test_a_game_is_four_taps_and_its_twenties_and_then_the_next_table_comes_up(visit, device, game):
    Stage.objects.update(kind=Stage.Kind.ROTATION)
    page = visit(reverse("scoring:join_by_link", args=[device.token]), "tablet")
    page.get_by_role("button", name="Start scoring").click()
    choose(page, 1)
    expect(page.locator("[data-side]").first).to_contain_text("Blue ↑ Shoots first")
    twenties(page, 3, 1)
    tap(page, "a")
    expect(page.locator("[data-side]").first).to_contain_text("Hammer")
    twenties(page, 5, 1)
    screenshot(page, "pad-round")
    assert fits_without_scrolling(page)
    assert accessibility_faults(page) == []
    tap(page, "b=a")
    expect(page.locator("#remarks")).to_contain_text("Round 2: the side with 4 more 20s did not win")
    screenshot(page, "pad-summary")
    page.get_by_role("button", name="Send 5–3").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Table 2 · Game 1")
    expect(page.locator("#last")).to_have_text("Table 1: 5–3 saved")
    score = Result.objects.get(game=game).score
    assert (score.points, score.twenties) == ((5, 3), (8, 2))
    enter(page)
    expect(page.get_by_role("button", name="Game 2", pressed=True)).to_be_visible()


@pytest.mark.parametrize(
    ("may_correct", "button", "status", "standing"),
    [
        (True, "Correct this result", "All sent", "8–0"),
        (False, "Report a different score", "All sent · 1 to check", "6–2"),
    ],
)
def test_changing_a_result_needs_a_reason_and_overwrites_only_with_the_right(
    open_pad, game, may_correct, button, status, standing
):
    Device.objects.update(may_correct=may_correct)
    report(game, "aaba")
    page = open_pad()
    choose(page, 1)
    page.get_by_role("button", name=button).click()
    page.get_by_role("button", name="Round 3").click()
    tap(page, "a")
    expect(page.locator("#send")).to_be_disabled()
    page.get_by_role("button", name="Keyed wrongly").click()
    screenshot(page, "pad-correction")
    page.locator("#send").click()
    says(page, status)
    assert (str(Result.objects.get()), Report.objects.last().reason) == (standing, "Keyed wrongly")


def test_a_race_is_sent_round_by_round_and_goes_to_extra_rounds(open_pad, event):
    knockout(event, MatchRule(5))
    # As the first release stored it.
    Game.objects.update(rule=None)
    game = Game.objects.get()
    page = open_pad(color_scheme="dark")
    choose(page, 1)
    tap(page, "abab=")
    says(page, "All sent")
    screenshot(page, "pad-race")
    assert (str(Result.objects.get()), Result.objects.get().finished) == ("5–5", False)
    enter(page, "b")
    says(page, "All sent")
    assert Result.objects.get().winner_id == game.side_b_id


def test_the_pad_opens_at_the_event_that_it_was_opened_from(visit, organiser, tournament, pool):
    later = build.event(tournament, name="Cue Singles", time_slot="Afternoon")
    first, second = build.entrants(later, ["Eve Ott", "Fay Poe"])
    build.pool_in_play(later, [first, second], [(1, 1, first, second)])
    page = visit(reverse("play:event_pad", args=[later.pk]), "tablet", organiser)
    expect(page.locator(".tile")).to_contain_text(["Eve Ott"])
    page.get_by_role("link", name="Back to Cue Singles").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Cue Singles")


def test_a_tablet_opens_at_the_earlier_of_two_events_on_its_tables(open_pad, tournament):
    for name, hour, table in (("Afternoon", 13, 1), ("Morning", 8, 2)):
        event = build.event(
            tournament, name=name, time_slot=name, starts_at=timezone.now().replace(hour=hour)
        )
        sides = build.entrants(event, 2)
        build.pool_in_play(event, sides, [(1, table, *sides)])
    expect(open_pad().locator("#title")).to_contain_text("Morning")


def test_a_phone_scores_a_club_game_that_runs_out_of_time_and_another_by_its_totals(open_pad, game):
    Event.objects.update(rule_set="club")
    Stage.objects.update(kind=Stage.Kind.ROTATION)
    page = open_pad("phone")
    # The second tap falls on the first round's button, and must not count as starting the game.
    double_tap(page.locator(".tile").first, position={"x": 30, "y": 60})
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('draft'))") == []
    twenties(page, 2, 1)
    screenshot(page, "pad-phone")
    assert fits_without_scrolling(page)
    tap(page, "=")
    expect(page.locator("#remarks")).to_contain_text("a level count goes to the side with more 20s")
    tap(page, "aa")
    page.get_by_role("button", name="Time ran out").click()
    page.get_by_role("button", name="Send 6–2").click()
    says(page, "All sent")
    assert [each.played for each in Result.objects.get().score.rounds] == [True, True, False, False]

    # The next table calls out only its totals, and so will those after it.
    page.get_by_role("button", name="By totals").click()
    assert fits_without_scrolling(page)
    page.get_by_label("20s for Di Roy").last.fill("1")
    for count, remark in (("33", "from 0 to 32"), ("13", "The side with 12 more 20s lost")):
        page.get_by_label("20s for Cy Dunn").last.fill(count)
        page.get_by_role("button", name="2–6").click()
        expect(page.locator("#remarks")).to_contain_text(remark)
    page.get_by_role("button", name="Send 2–6").click()
    expect(page.locator("#last")).to_have_text("Table 2: 2–6 saved")
    choose(page, 1)
    expect(page.get_by_role("button", name="By rounds")).to_be_visible()
    assert Result.objects.get(game__table=2).score == Score((2, 6), (13, 1))


def test_a_traditional_game_adds_differences_and_twenties_up_to_its_target(open_pad, game):
    Event.objects.update(rule_set="traditional")
    page = open_pad()
    choose(page, 1)
    for difference in ("35", "30"):
        twenties(page, 1, 1)
        page.get_by_label("Points ahead").fill(difference)
        screenshot(page, "pad-traditional")
        tap(page, "a")
    page.get_by_role("button", name="Send 105–40").click()
    says(page, "All sent")
    assert (Result.objects.get().points_a, Result.objects.get().twenties_b) == (2, 2)


def test_the_board_counter_fills_in_a_round_and_its_twenties_without_a_network(open_pad, game):
    Stage.objects.update(kind=Stage.Kind.ROTATION)
    page = open_pad()
    page.context.set_offline(True)
    choose(page, 1)
    twenties(page, 1, 0)
    page.get_by_role("button", name="Count").click()
    give(page, "Bo Kim", 20, 20, 5)
    screenshot(page, "pad-counter")
    page.get_by_role("button", name="Score the round").click()
    expect(page.locator("#round-1")).to_have_text("Round 1 0–2 20s: 1–2")


def test_the_board_counter_holds_a_twenty_that_would_finish_a_traditional_game(open_pad, game):
    Event.objects.update(rule_set="traditional")
    page = open_pad("phone")
    choose(page, 1)
    for first, second in [((20, 20, 20, 15, 10), (5,)), ((20, 15), (10,))]:
        page.get_by_role("button", name="Count").click()
        give(page, "Ann Lee", *first)
        give(page, "Bo Kim", *second)
        page.get_by_role("button", name="Score the round").click()
    page.get_by_role("button", name="Send 105–0").click()
    says(page, "All sent")
    assert [each.points for each in Result.objects.get().score.rounds] == [(80, 0), (25, 0)]


def test_a_reversed_semifinal_says_at_once_what_it_would_do_to_the_final(visit, organiser, event):
    stage, _ = drawn(event, 4, KNOCKOUT)
    for _step in ("semifinals", "finals"):
        for game in Game.objects.filter(result=None):
            report(game, "aaaaa")
    page = visit(reverse("play:event_pad", args=[event.pk]), "phone", organiser)
    expect(page.locator("#all-in a")).to_have_attribute("href", reverse("hall:event", args=[event.pk]))
    page.get_by_role("button", name="Semifinal 1").click()
    page.get_by_role("button", name="Correct this result").click()
    for _round in range(5):
        page.get_by_role("button", name="Undo").click()
    tap(page, "bbbbb")
    page.get_by_role("button", name="Sides swapped").click()
    page.locator("#send").click()

    expect(page.locator("#effects")).to_contain_text("0–10 is saved. This would change Knockout.")
    screenshot(page, "pad-effect")
    page.get_by_role("link", name="See what would change").click()
    page.wait_for_url("**" + reverse("play:corrections", args=[stage.pk]))
