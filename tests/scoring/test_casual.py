"""The casual scoreboard on a phone, with no account and, once loaded, no network."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.harness.chromium import double_tap, screenshot
from tests.scoring.counter import check_page, counts, give


def start(visit, rule_set, *options):
    page = visit(reverse("scoring:casual"), "phone")
    page.context.set_offline(True)
    page.get_by_role("radio", name=rule_set).check()
    for label, option in options:
        page.get_by_role("combobox", name=label).select_option(label=option)
    press(page, "Start the game")
    return page


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click(force=True)


def shows(page, *totals):
    expect(page.locator("[data-total]")).to_have_text([str(total) for total in totals])


def test_a_tournament_game_passes_the_hammer_and_survives_a_reload_with_its_undo(visit, db):
    page = visit("/", "phone")
    page.get_by_role("link", name="Just play").click()
    page.get_by_label("Name (optional)").first.fill("<b>Ann</b>")
    screenshot(page, "casual-choices")
    press(page, "Start the game")
    expect(page.locator("[data-standing]")).to_have_text(["Shoots first", "Hammer"])
    press(page, "+ 20 for Black", "<b>Ann</b>")
    expect(page.locator("[data-standing]")).to_have_text(["Hammer", "Shoots first"])
    press(page, "Level", "Black")
    page.reload()
    shows(page, 3, 3)
    check_page(page, "casual-play")
    press(page, "Undo", "Level", "Level")
    expect(page.locator("#outcome")).to_have_text("<b>Ann</b> wins")
    screenshot(page, "casual-over")
    press(page, "New game")
    expect(page.get_by_label("Name (optional)").first).to_have_value("<b>Ann</b>")
    press(page, "Start the game", "Undo")
    shows(page, 5, 3)


def test_a_double_tap_counts_once(visit):
    page = start(visit, "Tournament")
    for name in ("+ 20 for Red", "Red", "Level", "Undo"):
        double_tap(page.get_by_role("button", name=name, exact=True))
    expect(page.locator("#card tbody td")).to_have_text(["2–0", "1–0", ""])
    double_tap(page.get_by_role("button", name="Count the board"))
    expect(page.locator("#counter-undo")).to_be_disabled()


def test_a_race_goes_on_while_level_and_a_side_cannot_sink_more_discs_than_it_has(visit):
    page = start(
        visit, "Tournament", ("Game", "Race to 5"), ("Players", "Cue or youth singles (6 discs a side)")
    )
    press(page, *["+ 20 for Red"] * 7)
    expect(page.locator("#refusal")).to_have_text("Red has only 6 discs, 20s included.")
    press(page, *["Level"] * 5)
    expect(page.get_by_role("heading", level=1)).to_have_text("Round 6")
    press(page, "Black")
    shows(page, 5, 7)
    expect(page.locator("#outcome")).to_have_text("Black wins")


def test_a_level_club_count_goes_to_the_side_with_more_twenties(visit):
    page = start(visit, "Club")
    press(page, "+ 20 for Black", "Count the board")
    give(page, "Red", 15, 5)
    press(page, "Close", "Count the board")
    expect(page.locator("#counter-verdict")).to_have_text("Level at 20–20. Black takes it on 20s.")
    check_page(page, "casual-counter")
    press(page, "Score the round")
    expect(page.locator("#outcome")).to_have_text("Black wins")
    press(page, "Play again", "+ 20 for Red", "Level")
    shows(page, 1, 1)


def test_a_traditional_twenty_is_added_at_once_unless_it_would_finish_the_game(visit):
    page = start(visit, "Traditional", ("Players", "3 players, 1 against 2 (12 discs a side)"))
    press(page, *["+ 20 for Red"] * 6)
    shows(page, 80, 0)
    expect(page.locator("#refusal")).to_contain_text("A 20 is already held")
    page.get_by_text("Was that shot valid?").click()
    for answer in ("No", "Yes, and 20 would finish the game"):
        page.get_by_role("radio", name=answer).last.check()
    expect(page.locator(".ruling:visible")).to_contain_text("The 20 is held")
    screenshot(page, "casual-held")
    press(page, "It was knocked out", "Count the board")
    give(page, "Black", 10)
    press(page, "Score the round")
    shows(page, 80, 10)

    press(page, "+ 20 for Red", "Count the board")
    give(page, "Red", 15)
    give(page, "Black", 10)
    assert counts(page) == [35, 10]
    press(page, "Score the round")
    shows(page, 105, 10)
    expect(page.locator("#outcome")).to_have_text("Red wins")


def test_a_stored_game_that_cannot_be_read_gives_way_to_a_new_one(visit):
    page = visit(reverse("scoring:casual"), "phone")
    page.evaluate("localStorage.setItem('twenties.casual.1.steps', '[null, {}]')")
    page.reload()
    press(page, "Start the game")
    shows(page, 0, 0)
