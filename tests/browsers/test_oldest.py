"""Chromium, with what the oldest supported browsers lack taken away."""

import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from scoring.models import Result
from seeding.formats.services.stages import apply_format
from tests.builders import build
from tests.builders.pools import ROUND_ROBIN, drawn, games_in
from tests.builders.scores import report
from tests.harness.chromium import screenshot
from tests.scoring.pad.taps import choose, enter, says, twenties

AS_THE_OLDEST = """
    for (const [owner, name] of [
        [Array.prototype, "at"], [String.prototype, "at"], [AbortSignal, "timeout"],
        [HTMLFormElement.prototype, "requestSubmit"], [SubmitEvent.prototype, "submitter"],
        ...["showModal", "close", "open"].map((name) => [HTMLDialogElement.prototype, name]),
    ]) delete owner[name];
"""
TOO_OLD = """
    const listen = addEventListener;
    window.addEventListener = (type, listener) => listen(type, listener);
"""


def _with_older_styles(route):
    answer = route.fetch(url=route.request.url.replace("hall.test", "localhost"))
    route.fulfill(
        response=answer, body=re.sub(r"(:has|:focus-visible|:popover-open|dvh)\b", r"\1x", answer.text())
    )


@pytest.fixture
def oldest(site, open_page, organiser):
    def oldest(route, *subjects, size="tablet"):
        page = open_page(site, size, organiser)
        page.add_init_script(AS_THE_OLDEST)
        page.route("**/*.css", _with_older_styles)
        page.goto(reverse(route, args=[each.pk for each in subjects]))
        expect(page.locator("#too-old")).to_be_hidden()
        return page

    return oldest


def test_the_pad_shows_the_chosen_keys_opens_its_dialogs_and_sends(oldest, event):
    drawn(event, 4)
    page = oldest("play:event_pad", event)
    choose(page, 1)
    twenties(page, 3, 1)
    expect(page.locator("[name=twenties-0]:checked")).to_have_css("border-top-width", "5px")
    screenshot(page, "oldest-pad")
    page.locator("#outbox-button").click()
    expect(page.locator("#outbox")).to_be_visible()
    page.locator("#outbox").get_by_role("button", name="Close").click()
    expect(page.locator("#outbox")).to_be_hidden()

    enter(page, "aab=")

    expect(page.locator("#last")).to_contain_text("5–3")
    says(page, "All sent")
    assert (Result.objects.get().score.points, Result.objects.get().score.twenties) == ((5, 3), (3, 1))


def test_the_desk_takes_a_card(oldest, event):
    drawn(event, 4)
    page = oldest("play:desk", event)
    expect(page.locator("#open")).to_be_enabled()

    page.keyboard.type("1\n" + "69\n41\n80\n" + "18\n10\n")

    expect(page.locator("#answer")).to_contain_text("Saved 3 games")


def test_forms_show_only_what_goes_with_the_choices_made(oldest, event):
    apply_format(event, [ROUND_ROBIN], build.ACTOR)
    page = oldest("seeding:format", event)
    page.locator(".plan [name$=-kind]").select_option("knockout")
    expect(page.get_by_text("A match is").first).to_be_visible()
    expect(page.get_by_text("They meet").first).to_be_hidden()

    page.goto(reverse("scoring:rules"))
    page.locator("[name=rule_set][value=traditional]").check()
    expect(page.locator("p[data-rule-set=traditional]").first).to_be_visible()
    expect(page.locator("p[data-rule-set=tournament]").first).to_be_hidden()
    screenshot(page, "oldest-rules")


def test_an_older_browser_is_told_so_and_its_public_pages_reload_when_behind(site, open_page, event):
    stage, _entrants = drawn(event, 4)
    page = open_page(site, "phone")
    page.add_init_script(TOO_OLD)
    # It could not read the modules.
    page.route("**/live.js", lambda route: route.abort())
    page.clock.install()
    page.goto(reverse("hall:pairings", args=[event.pk]))
    expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
    screenshot(page, "too-old")

    report(games_in(stage).first(), (8, 0))
    page.clock.fast_forward(15_000)

    expect(page.locator(".fixture b").first).to_have_text("8")
