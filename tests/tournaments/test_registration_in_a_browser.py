from playwright.sync_api import expect

from tests.builders import build
from tests.builders.lists import load
from tests.harness.chromium import look_over, screenshot
from tournaments.entries.services.entrants import edit_entrant
from tournaments.models import Player


def test_a_team_is_entered_by_keyboard_from_known_players(visit, organiser, tournament):
    event = build.event(tournament, name="Doubles", category="doubles")
    known = [("Zoë Côté", "Ayr"), ("Pat Morrow", "Elmira"), ("Pat Morrow", "Exeter")]
    zoe, _, pat = (tournament.organisation.players.create(name=name, town=town) for name, town in known)
    page = visit(f"/manage/e/{event.pk}/entrants/", user=organiser)

    page.get_by_role("combobox", name="Player").press_sequentially("zoe")
    expect(page.get_by_role("option")).to_have_text(["Zoë Côté Ayr", "zoe someone new"])
    for key in ("ArrowDown", "Tab", "Tab", "p"):
        page.keyboard.press(key)
    expect(page.get_by_role("option")).to_have_count(3)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    look_over(page, "type-ahead")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")

    expect(page.get_by_text("Entered Zoë Côté / Pat Morrow (#1).")).to_be_visible()
    expect(page.get_by_role("combobox", name="Player")).to_be_focused()
    page.keyboard.type("Cy Dunn\n")
    expect(page.get_by_text("Needs a partner")).to_be_visible()
    with page.expect_response("**/paid/"):
        page.get_by_label("Cy Dunn (#2) has paid").check()
    screenshot(page, "entrants")
    page.get_by_role("searchbox").fill("cy")
    expect(page.get_by_role("link", name="Zoë")).to_have_count(0)
    page.get_by_role("link", name="Cy Dunn").click()
    look_over(page, "entrant")

    team, alone = event.entrants.all()
    assert (team.players, team.paid, alone.paid) == ([zoe, pat], False, True)


def test_an_ambiguous_list_is_settled_imported_and_undone(visit, organiser, event):
    Player.objects.create(organisation=event.tournament.organisation, name="Ada Lindqvist", town="Ayr")
    page = visit(f"/manage/e/{event.pk}/import/", user=organiser)
    page.get_by_label("Or paste").fill("Who\tHow good\nAnn Lee\t1.480\nAda Lindquist\t987\nBo Kim\tstrong")
    page.get_by_role("button", name="Preview").click()

    expect(page.get_by_role("alert")).to_contain_text("no row of headings was found")
    page.get_by_label("Row of headings").fill("1")
    page.get_by_label("A", exact=True).select_option("name")
    page.get_by_label("B", exact=True).select_option("rating")
    page.get_by_role("button", name="Read it again").click()
    expect(page.get_by_text("“1.480” could be 1480")).to_be_visible()
    page.get_by_label("Decimal mark").select_option("comma")
    page.get_by_role("button", name="Read it again").click()
    expect(page.get_by_label("Same person as Ada Lindqvist (Ayr)")).not_to_be_checked()
    page.get_by_label("Leave out row 4").check()
    look_over(page, "preview")
    page.get_by_role("button", name="Import").click()

    expect(page.get_by_text("2 new, 0 changed")).to_be_visible()
    assert [(each.name, each.rating) for each in event.entrants.all()] == [
        ("Ann Lee", 1480),
        ("Ada Lindquist", 987),
    ]
    page.goto("/manage/players/")
    screenshot(page, "players")
    page.get_by_role("link", name="Duplicate?").first.click()
    expect(page.get_by_role("heading", level=2)).to_have_text(["Ada Lindquist", "Ada Lindqvist"])
    screenshot(page, "merge")

    page.goto(f"/manage/e/{event.pk}/import/")
    screenshot(page, "import")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Undid the import")).to_be_visible()
    assert not event.entrants.exists()


def test_suggestions_cover_no_button_and_a_chosen_players_town_can_be_changed(visit, organiser, tournament):
    event = build.event(tournament, name="Doubles", category="doubles")
    for name in ("Ann Lee", "Anna Bell", "Annika Lindqvist-Morrow"):
        tournament.organisation.players.create(name=name, town="Ayr")
    page = visit(f"/manage/e/{event.pk}/entrants/", user=organiser)
    controls = page.get_by_role("form", name="Add an entrant").locator("button, [type=checkbox]")

    for width in (360, 800, 1366):
        page.set_viewport_size({"width": width, "height": 768})
        for box in ("Player", "Partner"):
            page.get_by_role("combobox", name=box).fill("")
            page.get_by_role("combobox", name=box).fill("ann")
            expect(page.get_by_role("option")).to_have_count(4)
            listed = page.get_by_role("listbox").bounding_box()
            assert [each.bounding_box()["x"] > listed["x"] + listed["width"] for each in controls.all()] == [
                True
            ] * 3
        screenshot(page, f"suggestions-{width}")

    page.get_by_role("option", name="Anna Bell").click()
    page.get_by_label("Town").last.fill("Boston")
    page.get_by_role("combobox", name="Player").fill("Cy Dunn")
    page.get_by_role("button", name="Add").click()
    expect(page.get_by_text("Entered Cy Dunn / Anna Bell")).to_be_visible()
    assert Player.objects.get(name="Anna Bell").town == "Boston"


def test_a_list_is_imported_again_with_answers_to_its_questions(visit, organiser, event):
    rows = ["Name,Email,Rating,Paid", "Bob Vance,bv@example.org,1,no", "Eda Quill,,2,no", "Gus Parr,,3,no"]
    load(event, "\n".join([*rows, "Hal Voss,,4,no"]))
    edit_entrant(event.entrants.get(number=2), build.ACTOR, rating=9, paid=True)
    page = visit(f"/manage/e/{event.pk}/import/", user=organiser)
    again = "\n".join([*rows, "Ida Kemp,,5,yes"]).replace("Bob", "Robert").replace(",,2", ",,7")
    page.get_by_label("Or paste").fill(again)
    page.get_by_role("button", name="Preview").click()

    expect(page.get_by_label("Same person")).to_be_checked()
    page.get_by_label("Take the list’s: 7").check()
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("Rating: 9 → 7")).to_be_visible()
    page.get_by_label("Withdraw", exact=True).check()
    look_over(page, "again")
    page.get_by_role("button", name="Import").click()

    expect(page.get_by_text("1 new, 3 changed")).to_be_visible()
    assert [(each.name, each.rating, each.paid) for each in event.entrants.filter(status="confirmed")] == [
        ("Robert Vance", 1, False),
        ("Eda Quill", 7, True),
        ("Gus Parr", 3, False),
        ("Ida Kemp", 5, True),
    ]
