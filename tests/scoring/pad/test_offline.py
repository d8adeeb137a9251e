"""The score pad loses nothing, whatever becomes of the network, the tab or the pairings."""

import json
import uuid

from django.conf import settings
from django.db import transaction
from django.urls import reverse
from playwright.sync_api import expect

from scoring.models import Report, Result
from scoring.services.devices import add_device, renew_code, revoke_device
from scoring.services.rulings import lock_stage
from seeding.formats.engine.formats import BEST_OF_THREE, Kind, StagePlan
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.pools import drawn
from tests.harness.chromium import screenshot, sign_in
from tests.scoring.pad.taps import choose, enter, says, sync_now, tap
from tournaments.models import Installation
from tournaments.services.transactions import changing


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
    expect(second.locator("#unsent")).to_contain_text("1 unsent")
    enter(second)
    says(first, "Offline · 2 unsent")
    choose(second, 1)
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


def test_a_report_made_before_a_redraw_is_kept_and_lands_only_on_its_own_pairing(open_pad, pool, four):
    page = open_pad()
    choose(page, 1)
    tap(page, "aaab")
    build.redraw(pool, [(1, 1, four[0], four[2])])
    page.locator("#send").click()
    says(page, "1 unsent · 1 to check")
    page.locator("#outbox-button").click()
    expect(page.locator("#entries")).to_contain_text("Ann Lee #1 6–2 Bo Kim #2")
    expect(page.locator("#entries")).to_contain_text("no longer in the schedule. Show this to the organiser")
    screenshot(page, "pad-refused")
    assert not Report.objects.exists()

    with changing(pool.stage.event.tournament, ACTOR) as change:
        build.redraw(pool, [(1, 1, four[0], four[1])])
        change.touch(pool.stage.event)
    sync_now(page)
    says(page, "All sent")
    assert Result.objects.get().game.side_b == four[1]


def test_a_revoked_tablet_keeps_its_reports_until_it_joins_again(open_pad, device, game):
    page = open_pad()
    choose(page, 1)
    revoke_device(device, ACTOR)
    enter(page)
    says(page, "1 unsent")
    assert page.evaluate("localStorage.getItem('twenties.pad.games')") is None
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
    # The pad fetches its games after sending, and that must not straddle the restore below.
    with page.expect_response(lambda answer: "unsent=0" in answer.url):
        sync_now(page)
    says(page, "All sent")

    with transaction.atomic():
        Report.objects.all().delete()
        Installation.objects.update(epoch=uuid.uuid4())
    page.locator("#outbox-button").click()
    page.get_by_role("button", name="Send again").click()
    says(page, "All sent")
    assert str(Result.objects.get()) == "5–3"


def test_a_pad_with_no_network_plays_a_match_to_its_third_game(open_pad, event):
    stage, _ = drawn(event, 4, StagePlan("Playoffs", Kind.KNOCKOUT, match=BEST_OF_THREE))
    page = open_pad()
    page.context.set_offline(True)
    choose(page, 1)
    page.get_by_role("button", name="Set hammer").click()
    expect(page.locator("[data-shot]")).to_have_text(["Hammer", "Shoots first"])
    enter(page, "aaa")
    enter(page, "bbb")
    expect(page.locator("#title")).to_have_text("Table 1 · Game 3")
    enter(page, "bbb")
    choose(page, 1)
    enter(page, "aaa")
    enter(page, "aaa")
    expect(page.locator(".tile")).to_have_count(6)
    page.context.set_offline(False)
    sync_now(page)
    says(page, "All sent")
    assert [match.winner.number for match in stage.pools.get().matches.exclude(key="final")] == [4, 2]


def test_a_browser_that_will_not_store_says_so_and_still_sends(open_pad, game):
    page = open_pad()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('Full'); }; }")
    choose(page, 1)
    enter(page)
    expect(page.get_by_text("Keep this page open")).to_be_visible()
    expect(page.locator("#last")).to_have_text("Table 1: 5–3 saved")


def test_a_tablet_comes_back_to_its_game_with_no_network_and_sends_an_earlier_releases_report(open_pad, game):
    page = open_pad()
    rounds = [{"points": [2, 0], "twenties": [1, 0], "played": True}] * 4
    entry = {
        "format": 1,
        "key": "k",
        "at": 1,
        "state": "waiting",
        "label": {"table": "Table 1", "game": "Game 1", "sides": ["Ann Lee #1", "Bo Kim #2"]},
        "report": {
            "game": str(game.pk),
            "key": "k",
            "reason": "",
            "score": {"rounds": rounds, "finished": True},
        },
    }
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    # Only versioned addresses are kept for good.
    assert {settings.STATIC_URL in address for address in loaded if ".js" in address} == {True}
    page.context.set_offline(True)
    stored = [f"twenties.outbox.{game.pool.stage.event.tournament_id}.k", json.dumps(entry)]
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", stored)
    choose(page, 2)
    tap(page, "bb")

    page.goto("about:blank")
    page.go_back()

    says(page, "Offline · 1 unsent")
    expect(page.locator("[data-points]")).to_have_text(["0", "4"])
    page.go_back()
    expect(page.locator(".tile .badge")).to_have_text(["Unsent 8–0", "Started"])
    page.context.set_offline(False)
    sync_now(page)
    expect(page.locator(".tile .badge").first).to_have_text("In 8–0")
    assert Result.objects.get().score.twenties == (4, 0)

    with page.expect_event("load"):
        page.evaluate("pad.dataset.scripts = 'of an earlier release'; dispatchEvent(new Event('online'))")
    expect(page.locator(".tile .badge")).to_have_text(["In 8–0", "Started"])


def test_a_kept_page_gives_way_to_whoever_uses_the_browser_next(open_pad, organiser, tournament, pool):
    page = open_pad()
    other = add_device(tournament, ACTOR, name="Tablet 2", first_table=2, last_table=2)
    page.goto(reverse("scoring:join_by_link", args=[other.token]))
    page.route("**/games/*", lambda route: route.abort())
    page.get_by_role("button", name="Start scoring").click()
    says(page, "Offline · All sent")
    expect(page.locator(".tile")).to_have_count(0)
    page.unroute("**/games/*")
    sync_now(page)
    expect(page.locator(".tile strong")).to_have_text(["Table 2"])

    page.context.clear_cookies()
    sign_in(page.context, page.url, organiser)
    sync_now(page)
    expect(page.get_by_role("link", name="Back to")).to_be_visible()
    assert page.evaluate("localStorage.getItem('twenties.pad.games')") is None
