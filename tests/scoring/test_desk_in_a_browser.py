"""The desk, by keyboard alone."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from play.rotation.services.attendance import set_attendance
from play.rotation.services.no_shows import repair_seats
from scoring.models import Dispute, Report, Result
from scoring.services.desk.cards import card_of
from scoring.services.rulings import record_forfeit
from tests.builders import rotations
from tests.builders.build import ACTOR
from tests.builders.scores import report
from tests.harness.chromium import accessibility_faults, screenshot
from tournaments.models import Entrant

SEND = "**/desk/card/send/"


@pytest.fixture
def open_desk(visit, organiser, event):
    def open_desk():
        page = visit(reverse("play:desk", args=[event.pk]), user=organiser)
        expect(page.get_by_label("Entrant’s number")).to_be_focused()
        return page

    return open_desk


def keyed(stage, entrant):
    return [
        line.keyed and (line.keyed.points[0], line.keyed.twenties[0])
        for line in card_of(stage, entrant).played
    ]


def test_cards_are_keyed_one_after_another_without_waiting_for_the_screen(open_desk, event):
    stage = rotations.rotation_in_play(event, 22, games=10)
    first = event.entrants.get(number=1)
    met = [line.opponent for line in card_of(stage, first).played]
    second = event.entrants.exclude(pk__in=[each.pk for each in (first, *met)]).first()
    games = [(6, 9), (4, 12), (8, 0), (0, 3), (5, 7), (3, 10), (7, 8), (2, 2), (1, 5), (4, 6)]
    page = open_desk()

    page.keyboard.type("1\n" + "".join(f"{points}{twenties}\n" for points, twenties in games) + "40\n62\n")
    # An Enter after the points, where none is needed, skips nothing.
    page.keyboard.type(
        f"{second.number}\n" + "".join(f"{points}\n{twenties}\n" for points, twenties in games)
    )

    expect(page.locator("tfoot [data-sum]")).to_have_text(["40", "62"])
    expect(page.locator("#answer")).to_contain_text("Saved 10 games from the card of Player 001")
    screenshot(page, "desk-totals")
    page.keyboard.press("+")
    expect(page.locator("#pile")).to_contain_text("2 of 22 cards keyed")
    assert keyed(stage, first) == keyed(stage, second) == games


def test_a_card_whose_first_game_was_forfeited_is_keyed_from_the_top(open_desk, pool, four, game):
    record_forfeit(game, ACTOR, by=[four[1]])
    page = open_desk()
    page.keyboard.type("1\n" + "80\n" + "53\n" + "24\n" + "15\n7\n")
    expect(page.locator("#answer")).to_contain_text("Saved 3 games")
    assert keyed(pool.stage, four[0]) == [(8, 0), (5, 3), (2, 4)]
    assert not Dispute.objects.exists()


def test_a_card_is_keyed_by_rounds_and_a_game_can_be_skipped(open_desk, pool, four):
    page = open_desk()
    for key in ("Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)

    page.keyboard.type("1\n" + "23211200" + "\n\n" + "00010224")
    expect(page.locator("tfoot [data-sum]")).to_have_text(["7", "13"])
    screenshot(page, "desk-rounds")
    page.keyboard.type("7\n13\n")

    expect(page.locator("#answer")).to_contain_text("Saved 2 games")
    assert keyed(pool.stage, four[0]) == [(5, 6), None, (2, 7)]
    assert [each.points[0] for each in Result.objects.get(game__number=1).score.rounds] == [2, 2, 1, 0]


def test_a_difference_stops_the_typist_who_can_mend_it_or_insist(open_desk, pool, four, game):
    report(game, (6, 2), (9, None), card=four[0])
    page = open_desk()

    # The next card's keys, typed without looking up, must not reach this one.
    page.keyboard.type("2\n" + "34\n44\n44\n" + "10\n12\n" + "3\n88\n")

    problems = page.locator("#problems")
    expect(problems).to_be_focused()
    expect(problems).to_contain_text("you typed 3–5, but the card of Ann Lee (#1) gives 2–6")
    assert accessibility_faults(page) == []
    screenshot(page, "desk-doubts")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("2+")
    expect(page.locator("#answer")).to_contain_text("Saved 3 games")
    assert keyed(pool.stage, four[1]) == [(2, 4), (4, 4), (4, 4)]
    assert not Dispute.objects.exists()

    page.keyboard.type("3\n\n\n50+")
    expect(problems).to_be_focused()
    with page.expect_response(SEND) as again:
        page.keyboard.press("+")
    assert "Not saved yet" in again.value.text()
    page.reload()
    expect(page.get_by_label("Entrant’s number")).to_be_focused()
    page.keyboard.type("3\n")
    expect(page.get_by_label("Game 3, points")).to_have_value("5")
    page.keyboard.press("+")
    expect(problems).to_be_focused()
    page.keyboard.press("*")
    expect(page.locator("#answer")).to_contain_text("1 is disputed")


def test_a_card_outlives_a_lost_reply_and_a_reload_and_counts_once(open_desk, pool, four):
    page = open_desk()

    def lose_the_reply(route):
        route.fetch(url=route.request.url.replace("hall.test", "127.0.0.1"), headers=headers(route.request))
        route.abort()

    def headers(request):
        return {
            name: value for name, value in request.all_headers().items() if name not in ("origin", "host")
        }

    page.route(SEND, lose_the_reply, times=1)
    page.keyboard.type("1\n69\n44\n+")
    expect(page.locator("#unreachable")).to_be_focused()
    assert Report.objects.count() == 2

    page.reload()
    expect(page.get_by_label("Entrant’s number")).to_be_focused()
    expect(page.locator("#unsaved")).to_contain_text("Ann Lee (#1)")
    page.keyboard.type("1\n")
    expect(page.get_by_label("Game 1, 20s")).to_have_value("9")
    page.keyboard.press("+")

    expect(page.locator("#answer")).to_contain_text("was saved already")
    expect(page.locator("#unsaved")).to_be_hidden()
    assert Report.objects.count() == 2


def test_a_card_typed_before_a_repair_never_lands_on_the_new_opponents(open_desk, event):
    stage = rotations.rotation_in_play(event, 12, games=3)
    seating = rotations.seating(stage)
    owner, absent = seating[1, "down"], [seating[3, "up"].pk, seating[3, "down"].pk]
    before = {line.game.pk: line for line in card_of(stage, owner).played}
    page = open_desk()
    page.keyboard.type(f"{owner.number}\n" + "61\n52\n43\n")
    expect(page.locator("tfoot [data-sum]")).to_have_text(["15", "6"])

    set_attendance(event, absent, Entrant.Attendance.ABSENT, ACTOR)
    repair_seats(stage, ACTOR)
    kept = before.keys() & {line.game.pk for line in card_of(stage, owner).played}
    assert 0 < len(kept) < 3
    page.keyboard.press("+")

    for game_id in before.keys() - kept:
        expect(page.locator("#problems")).to_contain_text(f"against {before[game_id].opponent} is no longer")
    page.keyboard.press("*")
    expect(page.locator("#answer")).to_contain_text("Saved")
    assert set(Report.objects.values_list("game", flat=True)) == kept


def test_an_unknown_number_is_named_and_a_card_can_be_put_aside(open_desk, pool):
    page = open_desk()
    page.keyboard.type("77\n")
    expect(page.locator("#answer")).to_contain_text("has the number “77”")
    page.keyboard.type("2\n")
    expect(page.locator("#answer p")).to_be_focused()
    page.keyboard.press("Escape")

    page.keyboard.type("1\n69\n")
    expect(page.get_by_label("Game 2, points")).to_be_focused()
    page.keyboard.press("Escape")

    expect(page.locator("#unsaved")).to_contain_text("Ann Lee (#1)")
    expect(page.get_by_label("Entrant’s number")).to_be_focused()
    assert not Report.objects.exists()
