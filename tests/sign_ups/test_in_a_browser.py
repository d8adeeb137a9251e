from django.utils import timezone
from playwright.sync_api import expect

from tests.builders import build
from tests.builders.sign_ups import entered, open_event
from tests.harness.chromium import look_over, screenshot


def test_an_organiser_opens_the_form_and_a_parent_uses_it_on_a_phone(visit, organiser, tournament):
    singles = build.event(tournament, name="Singles", time_slot="Morning")
    doubles = build.event(tournament, name="Doubles", category="doubles", time_slot="Afternoon")
    known = tournament.organisation.players.create(name="Finn Norcott", town="Ayr", email="gail@example.org")
    desk = visit(f"/manage/t/{tournament.pk}/sign-ups/", user=organiser)
    desk.get_by_role("link", name="Questions").click()
    desk.get_by_label("Question", exact=True).fill("Lunch")
    desk.get_by_label("Answered by").select_option("choice")
    desk.get_by_label("Choices").fill("Soup\nPie")
    desk.get_by_role("button", name="Add").click()
    desk.get_by_role("link", name="The form").click()
    for box in desk.get_by_label("Takes sign-ups").all():
        box.check()
    desk.get_by_label("Places", exact=True).fill("1")
    desk.get_by_label("Fee for each player").first.fill("15")
    desk.get_by_label("How to pay").fill("Cash at the door.")
    screenshot(desk, "sign-up-terms")
    desk.get_by_role("button", name="Save").click()
    expect(desk.get_by_text("The form is open")).to_be_visible()

    phone = visit(f"/t/{tournament.pk}/", "phone")
    phone.get_by_role("link", name="Sign up").click()
    phone.get_by_label("Player’s full name").fill("Finn Norcott")
    phone.get_by_role("checkbox", name="Singles").check()
    expect(phone.get_by_label("Partner’s full name")).to_be_hidden()
    phone.get_by_role("checkbox", name="Doubles").check()
    phone.get_by_label("Partner’s full name").fill("Isla Norcott")
    phone.get_by_label("Lunch").select_option("Pie")
    phone.get_by_role("button", name="Add another player").click()
    phone.get_by_label("Player’s full name").nth(1).fill("Isla Norcott")
    phone.get_by_role("checkbox", name="Singles").nth(1).check()
    phone.get_by_label("Email").fill("gail@example.org")
    look_over(phone, "sign-up")
    phone.keyboard.press("Enter")
    expect(phone.get_by_text("Number 1 on the waiting list")).to_be_visible()
    expect(phone.get_by_text("To pay: $15")).to_be_visible()
    expect(phone.get_by_role("listitem").filter(has_text="Doubles")).to_have_count(1)
    screenshot(phone, "sign-up-own")

    phone.get_by_role("link", name="Change").click()
    phone.get_by_role("checkbox", name="Singles").first.uncheck()
    phone.get_by_role("button", name="Save the changes").click()
    expect(phone.get_by_text("Your changes are saved")).to_be_visible()
    assert (entered(singles), entered(doubles)) == (["Isla Norcott"], ["Finn Norcott / Isla Norcott"])

    desk.reload()
    look_over(desk, "sign-ups")
    desk.get_by_role("link", name="Say who is who").click()
    expect(desk.get_by_label("Same person as Finn Norcott")).to_be_checked()
    screenshot(desk, "sign-up-matches")
    desk.get_by_role("button", name="Save these answers").click()
    expect(desk.get_by_text("Nobody to ask about")).to_be_visible()
    assert doubles.entrants.get().player == known

    phone.once("dialog", lambda dialog: dialog.accept())
    phone.get_by_role("button", name="Withdraw").click()
    expect(phone.get_by_text("You have withdrawn")).to_be_visible()
    assert entered(singles) == entered(doubles) == []


def test_walk_ins_follow_each_other_at_the_door_and_get_badges(visit, organiser):
    tournament = build.tournament(organiser, date=timezone.now().date())
    event = open_event(tournament)
    page = visit(f"/manage/t/{tournament.pk}/sign-ups/door/", "tablet", organiser)
    screenshot(page, "door-poster")
    door = page.get_by_role("link", name="Open it on this device").get_attribute("href")

    tablet = visit(door, "tablet")
    for name in ("Ann Lee", "Maximiliana Featherstonehaugh-Cholmondeley"):
        tablet.get_by_label("Player’s full name").fill(name)
        tablet.get_by_role("button", name="Sign up").click()
        tablet.get_by_role("link", name="Sign up someone else").click()
    screenshot(tablet, "door-form")
    assert event.entrants.filter(attendance="checked_in").count() == 2

    page.goto(f"/manage/e/{event.pk}/print/badges/")
    screenshot(page, "badges")
    overflowing = "badges => badges.filter(each => each.scrollHeight > each.clientHeight).length"
    expect(page.locator(".name-badge")).to_have_count(2)
    assert page.locator(".name-badge").evaluate_all(overflowing) == 0
