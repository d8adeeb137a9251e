from random import Random

from django.urls import reverse
from playwright.sync_api import expect

from hall.services.autoplay import play_stage
from seeding.engine.formats import Intake, Take
from seeding.engine.presets import PRESETS
from seeding.services.formats.stages import apply_format, format_of
from seeding.services.rotation.seating import DrawOptions, draw_seats, publish_seats
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.scores import correct, report
from tests.harness.chromium import screenshot
from tests.seeding.stages import game_of, line_up
from tournaments.models import Game
from tournaments.services.changes import changing


def fits_a_phone(page, name):
    screenshot(page, name)
    page.set_viewport_size({"width": 360, "height": 740})
    screenshot(page, f"{name}-phone")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.set_viewport_size({"width": 1366, "height": 768})


def play_by_number(stage, twenties):
    """Every game ends 4–4, so the 20s given to each entrant's number decide."""
    with changing(stage.event.tournament, ACTOR):
        for game in Game.objects.filter(pool__stage=stage).with_names():
            report(game, (4, 4), (twenties(game.side_a.number), twenties(game.side_b.number)))


def test_wcc_singles_goes_from_the_preliminary_through_a_shootout_to_a_champion(visit, organiser, event):
    build.entrants(event, 20)
    preliminary, pools, finals = apply_format(event, PRESETS["wcc-singles"].format, ACTOR)
    draw_seats(preliminary, ACTOR, DrawOptions(method="random", seed=1))
    publish_seats(preliminary, ACTOR)
    play_by_number(preliminary, lambda number: 30 - (16 if number == 17 else number))

    page = visit(reverse("hall:event", args=[event.pk]), user=organiser)
    page.get_by_role("link", name="See who goes through").click()
    confirm = page.get_by_role("button", name="Confirm and publish the draw")
    expect(confirm).to_be_disabled()
    fits_a_phone(page, "advance-shootout")
    page.get_by_role("button", name="Player 017 (#17) won").click()
    page.get_by_role("link", name="Gone home? Player 004").click()
    expect(page.get_by_text("in place of Player 004")).to_be_visible()
    screenshot(page, "advance-replaced")
    page.get_by_role("link", name="Put back").click()
    confirm.click()
    page.get_by_role("link", name="Gone home? Player 006").click()
    page.get_by_role("button", name="Replace them").click()
    expect(page.get_by_text("Player 016 (#16) takes the place")).to_be_visible()
    assert line_up(pools) == [[1, 3, 5, 7, 9, 11, 13, 15], [2, 4, 16, 8, 10, 12, 14, 17]]

    play_by_number(pools, lambda number: 30 - number)
    page.get_by_role("link", name="See who goes through").click()
    expect(page.get_by_text("Player 001 #1 v Player 004 #4")).to_be_visible()
    screenshot(page, "advance-knockout")
    confirm.click()
    page.get_by_role("button", name="The hammer").first.click()
    expect(page.get_by_role("button", name="The hammer", pressed=True)).to_be_visible()
    play_stage(finals, ACTOR, Random(1))
    expect(page.get_by_text("Won", exact=True)).to_have_count(4)
    fits_a_phone(page, "knockout")

    page.get_by_role("link", name="Check the placings").click()
    page.get_by_role("button", name="Declare these placings final").click()
    expect(page.get_by_role("heading", name="Final placings")).to_be_visible()
    champion = finals.pools.get().matches.get(key="final").winner
    expect(page.locator("tbody tr").first).to_contain_text(champion.name)
    expect(page.locator("tbody tr")).to_have_count(20)
    fits_a_phone(page, "placings")

    game = game_of(preliminary, 15)
    correct(game, (0, 8) if game.side_a.number == 15 else (8, 0))
    page.reload()
    page.get_by_role("link", name="See what would change").click()
    expect(page.get_by_text("takes the place of Player 015")).to_be_visible()
    fits_a_phone(page, "corrections")
    page.get_by_role("button", name="Keep the draw").click()
    expect(page.get_by_text("Top 16 stays as it was.")).to_be_visible()


def test_an_organiser_edits_a_format_as_sentences_and_sees_what_it_takes(visit, organiser, event):
    build.entrants(event, 64)
    page = visit(reverse("seeding:format", args=[event.pk]), user=organiser)
    page.get_by_label("Start from").select_option(label="WCC singles")
    page.get_by_role("button", name="Load").click()
    forecast, pools = page.locator("#forecast"), page.locator(".plan").nth(1)
    expect(forecast).to_contain_text("The top 16 go to 2 pools of 8, split alternately.")
    expect(pools.get_by_label("Shape of the bracket")).to_be_hidden()
    fits_a_phone(page, "format")

    pools.get_by_label("How many go through").fill("24")
    pools.get_by_label("Number of pools").fill("4")
    expect(forecast).to_contain_text("The top 24 go to 4 pools of 6")
    page.locator("[name=entrants]").fill("200")
    expect(forecast).to_contain_text("needs 100 tables, and the event has 64")
    page.get_by_role("button", name="Save the format").click()
    expect(page.get_by_text("Saved the format.")).to_be_visible()
    assert (format_of(event)[1].intake, format_of(event)[1].pools) == (Intake(Take.OVERALL, 24), 4)
