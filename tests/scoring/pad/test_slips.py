"""A slip of the finger, or a change of mind, never leaves a score other than the one on show."""

import pytest
from playwright.sync_api import expect

from scoring.models import Device, Dispute, Report, Result
from scoring.services.rulings import rule_on_dispute
from tests.builders.build import ACTOR
from tests.builders.scores import report, rounds
from tests.harness.chromium import double_tap, screenshot
from tests.scoring.pad.taps import choose, enter, fits_without_scrolling, says, sync_now, tap, twenties
from tournaments.models import Event, Game, Stage


def press(page, name):
    page.get_by_role("button", name=name).click()


def shows(page, first, second):
    expect(page.locator("[data-points]")).to_have_text([str(first), str(second)])


def test_a_double_tap_on_any_key_counts_once(open_pad, game):
    Game.objects.update(first_shot="")
    page = open_pad("phone")
    choose(page, 1)
    for key, score in [("[data-winner='0']", (2, 0)), ("[data-winner=level]", (3, 1)), ("#undo", (2, 0))]:
        double_tap(page.locator(key))
        shows(page, *score)
    double_tap(page.locator("#hammer"))
    expect(page.locator("[data-shot]")).to_have_text(["Shoots first", "Hammer"])
    double_tap(page.locator("#live"))
    expect(page.locator("#live")).to_be_checked()
    double_tap(page.locator("[data-winner='1']"), apart=500)
    shows(page, 2, 4)
    # The keyboard's second press would land on Send.
    page.locator("[data-winner='0']").press("Enter")
    page.evaluate("window.tapsApart = 120")
    page.keyboard.press("Enter")
    page.evaluate("window.tapsApart = null")
    shows(page, 4, 4)
    double_tap(page.locator("#send"))
    says(page, "All sent")
    assert [str(each) for each in Result.objects.all()] == ["4–4"]


def test_a_twenty_that_would_finish_a_traditional_game_is_held(open_pad, game):
    Event.objects.update(rule_set="traditional")
    page = open_pad("phone")
    choose(page, 1)
    for sunk, difference, ahead in [(0, "80", "a"), (0, "10", "b"), (1, "15", "b")]:
        twenties(page, sunk, 0)
        page.get_by_label("Points ahead").fill(difference)
        expect(page.get_by_text("would finish the game")).to_have_count(sunk)
        screenshot(page, "pad-held")
        tap(page, ahead)
    shows(page, 80, 25)
    expect(page.locator("#send")).to_be_disabled()


def test_a_correction_leaves_unknown_twenties_for_the_card_that_has_them(open_pad, game, four):
    ann, bo = four[:2]
    report(game, rounds("aaab", (2, None)), card=ann)
    page = open_pad()
    choose(page, 1)
    press(page, "Correct this result")
    press(page, "Round 3")
    expect(page.get_by_label("Not known")).to_be_checked()
    screenshot(page, "pad-unknown")
    page.locator("[name=twenties-1][value='1']").check()
    tap(page, "b")
    expect(page.locator("#remarks")).to_contain_text("Round 1 lacks a side’s 20s")
    press(page, "Round 3")
    page.get_by_label("Not known").check()
    tap(page, "b")
    press(page, "Keyed wrongly")
    press(page, "Send 4–4")
    says(page, "All sent")
    assert Result.objects.get().score.twenties == (8, None)
    assert not report(game, rounds("aabb", (None, 3)), card=bo).disputed
    assert Result.objects.get().score.twenties == (8, 12)


def test_tapped_twenties_wait_while_other_keys_are_used(open_pad, game):
    page = open_pad()
    choose(page, 1)
    twenties(page, 1, 2)
    tap(page, "b")
    press(page, "Undo")
    tap(page, "a")
    twenties(page, 3, 0)
    press(page, "Round 1")
    twenties(page, 1, 1)
    press(page, "Round 2")
    page.reload()
    press(page, "Time ran out")
    expect(page.locator("#remarks")).to_contain_text("Round 2 has 20s, so it was begun")
    tap(page, "a")
    # The round whose 20s were changed comes back for its winner.
    expect(page.locator("#round-1")).to_have_attribute("aria-pressed", "true")
    tap(page, "a")
    for name in ("Time ran out", "Undo", "Time ran out", "Send 6–2"):
        press(page, name)
    says(page, "All sent")
    assert [each.twenties for each in Result.objects.get().score.rounds] == [(1, 1), (3, 0), (0, 0), (0, 0)]


def test_an_undone_round_is_taken_back_from_the_hall(open_pad, game):
    def hall_has(*scores):
        says(page, "All sent")
        assert [str(each) for each in Result.objects.all()] == list(scores)

    page = open_pad()
    choose(page, 1)
    tap(page, "ab")
    page.get_by_label("Send each round").check()
    hall_has("2–2")
    press(page, "Undo")
    hall_has("2–0")
    page.get_by_label("Send each round").uncheck()
    tap(page, "a")
    hall_has("2–0")
    press(page, "Undo")
    press(page, "Undo")
    hall_has()


@pytest.mark.parametrize(("upheld", "fate"), [(0, "does not count"), (1, "saved")])
def test_a_disputed_report_is_called_saved_only_once_it_counts(open_pad, game, upheld, fate):
    page = open_pad()
    choose(page, 1)
    tap(page, "aaaa")
    report(game, (2, 6))
    page.locator("#send").click()
    says(page, "All sent · 1 to check")
    page.locator("#outbox-button").click()
    press(page, "Understood")
    says(page, "All sent")
    expect(page.locator("#last")).to_contain_text("8–0 differs")
    rule_on_dispute(game, ACTOR, uphold=Report.objects.all()[upheld].pk)
    sync_now(page)
    expect(page.locator("#last")).to_contain_text(f"8–0 {fate}")


def test_an_unsent_result_follows_its_game_to_another_tablets_table(open_pad, game):
    page = open_pad()
    page.context.set_offline(True)
    choose(page, 1)
    enter(page)
    enter(page)
    Game.objects.filter(pk=game.pk).update(table=40)
    Device.objects.update(first_table=3)
    page.context.set_offline(False)
    sync_now(page)
    says(page, "All sent")
    assert (Result.objects.count(), Dispute.objects.count()) == (2, 0)


@pytest.mark.parametrize(
    ("size", "settings"),
    [((740, 360), {}), ((667, 375), {"category": "doubles"}), ((844, 310), {"rule_set": "traditional"})],
)
def test_a_phone_held_sideways_shows_every_key_without_scrolling(open_pad, game, size, settings):
    def fits(name):
        screenshot(page, f"pad-sideways-{size[0]}-{name}")
        assert fits_without_scrolling(page)
        assert page.evaluate(HIDDEN_OR_SMALL_KEYS) == []

    Event.objects.update(**settings)
    Stage.objects.update(kind=Stage.Kind.ROTATION)
    page = open_pad()
    page.set_viewport_size({"width": size[0], "height": size[1]})
    choose(page, 1)
    fits("start")
    if "rule_set" in settings:
        return
    tap(page, "ab")
    fits("round")
    tap(page, "aa")
    fits("over")
    page.locator("#send").click()
    press(page, "By totals")
    fits("totals")


HIDDEN_OR_SMALL_KEYS = """() => [
    ...document.querySelectorAll("#pad button:enabled, .keys input"),
].filter((key) => {
    const { x, y, width, height } = key.getBoundingClientRect();
    const isOnTop = key.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    return width > 0 && !(isOnTop && Math.min(width, height) >= 47.5);
}).map((key) => key.outerHTML)"""
