"""The score pad in a browser, on an origin that is not a secure context."""

import uuid

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from scoring.models import Device, Report, Result
from scoring.services.devices import add_device, renew_code, revoke_device
from scoring.services.rulings import lock_stage
from seeding.engine.formats import BEST_OF_THREE, Kind, StagePlan
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.pools import drawn
from tests.builders.scores import report
from tests.harness.chromium import accessibility_faults, screenshot
from tests.scoring.counter import give
from tournaments.models import Event, Game, Installation, Stage
from tournaments.services.schedule import Pairing, set_schedule

WINNERS = {"a": "0", "=": "level", "b": "1"}


@pytest.fixture
def device(tournament):
    return add_device(tournament, ACTOR, name="Tablet 1", first_table=1, last_table=12, may_correct=True)


@pytest.fixture
def open_pad(site, open_page, device):
    def open_pad(size="tablet", **options):
        page, tournament = open_page(site, size, **options), device.tournament_id
        page.context.add_cookies([{"name": f"pad-{tournament}", "value": device.token, "url": site}])
        page.goto(reverse("scoring:pad", args=[tournament]))
        page.locator(".tile").first.wait_for()
        return page

    return open_pad


def choose(page, table):
    page.locator(".tile").nth(table - 1).click()


def tap(page, winners):
    for winner in winners:
        page.locator(f"[data-winner='{WINNERS[winner]}']").click(force=True)


def twenties(page, first, second):
    for side, count in enumerate((first, second)):
        page.locator(f"[name=twenties-{side}][value='{count}']").check()


def enter(page, winners="aab="):
    tap(page, winners)
    page.locator("#send").click()


def says(page, text):
    expect(page.locator("#unsent")).to_have_text(text)


def sync_now(page):
    page.evaluate("window.dispatchEvent(new Event('online'))")


def fits_without_scrolling(page):
    return page.locator("main").evaluate(
        "m => m.scrollHeight <= m.clientHeight && m.scrollWidth <= m.clientWidth"
    )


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


def test_twelve_games_entered_offline_count_once_despite_a_lost_reply_and_a_reload(open_pad, event):
    field = build.entrants(event, 24)
    build.pool_in_play(event, field, [(1, n + 1, field[2 * n], field[2 * n + 1]) for n in range(12)])
    page = open_pad()
    assert page.evaluate("isSecureContext") is False
    page.context.set_offline(True)
    choose(page, 1)
    # All in one go, so nothing can have waited for the network in between.
    taps = [*["[data-winner='0']"] * 4, "#send"] * 12
    page.evaluate("taps => taps.forEach((selector) => document.querySelector(selector).click())", taps)
    says(page, "Offline · 12 unsent")
    screenshot(page, "pad-offline")

    # The server takes the first report, but its answer never arrives.
    page.evaluate("""() => {
        const send = window.fetch;
        window.fetch = async (address, options) => {
            const answer = await send(address, options);
            if (options.method !== "POST") return answer;
            window.replyLost = true;
            throw new TypeError("Failed to fetch");
        };
    }""")
    page.context.set_offline(False)
    page.wait_for_function("() => window.replyLost")
    assert Result.objects.count() == 1
    page.reload()
    expect(page.locator("#last")).to_have_text("Table 12: 8–0 saved")
    says(page, "All sent")
    assert (Result.objects.count(), Report.objects.count()) == (12, 12)


def test_reports_and_drafts_from_two_tabs_outlive_both(open_pad, pool):
    first = open_pad()
    context, address = first.context, first.url
    second = context.new_page()
    second.goto(address)
    choose(second, 2)
    context.set_offline(True)
    choose(first, 1)
    enter(first)
    enter(second)
    says(first, "Offline · 2 unsent")
    tap(second, "bb")
    first.close()
    second.close()

    context.set_offline(False)
    page = context.new_page()
    page.goto(address)
    says(page, "All sent")
    assert Result.objects.count() == 2
    page.get_by_role("button", name="Started").click()
    expect(page.locator("[data-points]")).to_have_text(["0", "4"])


def test_a_report_made_before_a_redraw_is_kept_and_lands_on_nobody(open_pad, pool, four):
    page = open_pad()
    choose(page, 1)
    tap(page, "aaab")
    set_schedule(pool, [Pairing(1, four[0].pk, four[2].pk, 1)])
    page.locator("#send").click()
    says(page, "1 unsent · 1 to check")
    page.locator("#outbox-button").click()
    expect(page.locator("#entries")).to_contain_text("Ann Lee #1 6–2 Bo Kim #2")
    expect(page.locator("#entries")).to_contain_text("no longer in the schedule. Show this to the organiser")
    screenshot(page, "pad-refused")
    assert not Report.objects.exists()


def test_a_revoked_tablet_keeps_its_reports_until_it_joins_again(open_pad, device, game):
    page = open_pad()
    choose(page, 1)
    revoke_device(device, ACTOR)
    enter(page)
    says(page, "1 unsent")
    renew_code(device, ACTOR)
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Join or sign in again").click()
    popup.value.get_by_label("Code").fill(device.code)
    screenshot(popup.value, "join")
    popup.value.get_by_role("button", name="Join").click()
    says(page, "All sent")
    assert str(Result.objects.get(game=game)) == "5–3"


def test_a_report_waits_out_a_lock_and_is_offered_again_after_a_restore(open_pad, pool):
    page = open_pad()
    choose(page, 1)
    lock_stage(pool.stage, ACTOR)
    enter(page)
    says(page, "1 unsent · 1 to check")
    lock_stage(pool.stage, ACTOR, locked=False)
    sync_now(page)
    says(page, "All sent")

    Report.objects.all().delete()
    Installation.objects.update(epoch=uuid.uuid4())
    page.locator("#outbox-button").click()
    page.get_by_role("button", name="Send again").click()
    says(page, "All sent")
    assert str(Result.objects.get()) == "5–3"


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


def test_a_race_is_sent_round_by_round_and_goes_to_extra_rounds(open_pad, game):
    Stage.objects.update(kind=Stage.Kind.KNOCKOUT)
    Game.objects.update(race_to=5)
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
    page = visit(reverse("scoring:event_pad", args=[later.pk]), "tablet", organiser)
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


def test_a_pad_with_no_network_goes_on_to_the_second_game_of_a_match(open_pad, event):
    stage, _ = drawn(event, 4, StagePlan("Playoffs", Kind.KNOCKOUT, match=BEST_OF_THREE))
    page = open_pad()
    page.context.set_offline(True)
    choose(page, 1)
    enter(page, "aaa")
    expect(page.locator("#title")).to_have_text("Table 1 · Game 2")
    enter(page, "aaa")
    page.context.set_offline(False)
    sync_now(page)
    says(page, "All sent")
    assert stage.pools.get().matches.get(key="semi-1").winner.number == 1


def test_a_phone_scores_a_club_game_that_runs_out_of_time(open_pad, game):
    Event.objects.update(rule_set="club")
    Stage.objects.update(kind=Stage.Kind.ROTATION)
    page = open_pad("phone")
    choose(page, 1)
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


def test_a_traditional_game_adds_differences_and_twenties_up_to_its_target(open_pad, game):
    Event.objects.update(rule_set="traditional")
    page = open_pad()
    choose(page, 1)
    for difference in ("35", "30"):
        twenties(page, 1, 1)
        page.get_by_label("Difference of the counts").fill(difference)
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


def test_a_browser_that_will_not_store_says_so_and_still_sends(open_pad, game):
    page = open_pad()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('Full'); }; }")
    choose(page, 1)
    enter(page)
    expect(page.get_by_text("Keep this page open")).to_be_visible()
    expect(page.locator("#last")).to_have_text("Table 1: 5–3 saved")
