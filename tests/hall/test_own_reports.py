"""Players reporting their own games from a private link."""

from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from hall.phones.links import card_paths
from scoring.engine.scores import Score
from scoring.models import Dispute, Report, Result
from scoring.services.links import renew_link, revoke_link
from scoring.services.own_games import confirm_own_game, report_own_game
from scoring.services.rulings import clear_result, rule_on_dispute
from tests.builders import build
from tests.builders.build import ACTOR
from tests.harness.chromium import accessibility_faults, screenshot
from tournaments.errors import Refusal
from tournaments.models import Event, Game, Player, Stage

WON, LOST = Score((6, 2), (9, 4)), Score((2, 6), (4, 9))


@pytest.fixture
def event(tournament):
    return build.event(tournament, player_reports=Event.PlayerReports.BOTH)


@pytest.fixture
def game(event):
    """Ann Lee against Bo Kim, who both have a second game."""
    a, b, c, d = four = build.entrants(event, ["Ann Lee", "Bo Kim", "Cy Dunn", "Di Roy"])
    build.pool_in_play(event, four, [(1, 1, a, b), (1, 2, c, d), (2, 1, a, c), (2, 2, b, d)])
    return Game.objects.get(number=1, table=1)


def link_of(entrant):
    return card_paths([entrant])[entrant.pk]


def phone_of(entrant):
    phone = Client()
    phone.get(link_of(entrant))
    return phone


def own_page(entrant):
    return reverse("hall:own_games", args=[entrant.pk])


def send(phone, entrant, game):
    figures = {"points": 6, "points_against": 2, "twenties": 9, "twenties_against": 4}
    return phone.post(reverse("hall:own_report", args=[entrant.pk, game.pk]), figures)


def test_the_link_moves_its_token_into_a_cookie_for_the_private_pages_alone(client, game):
    link = link_of(game.side_a)

    answer = client.get(link)

    cookie = answer.cookies["private-link"]
    assert (answer.url, cookie["path"], cookie["httponly"]) == (own_page(game.side_a), answer.url, True)
    assert cookie.value in link
    assert cookie.value not in client.get(answer.url).text
    assert link_of(game.side_a) == link


def test_with_reports_off_the_link_opens_the_public_page_and_takes_no_score(client, game):
    Event.objects.update(player_reports=Event.PlayerReports.OFF)

    assert client.get(link_of(game.side_a)).url == reverse("hall:entrant", args=[game.side_a_id]) + "#me"
    assert "Players cannot report their own results" in send(client, game.side_a, game).text
    assert not Report.objects.exists()


@pytest.mark.parametrize("change", [renew_link, revoke_link])
def test_an_old_link_stops_working_even_on_a_phone_that_has_opened_it(game, change):
    old, phone = link_of(game.side_a), phone_of(game.side_a)

    change(game.side_a, ACTOR)

    for answer in (phone.get(old), send(phone, game.side_a, game)):
        assert urlsplit(answer.url).path == reverse("hall:link_needed")
    assert not Report.objects.exists()


def test_an_organiser_who_plays_is_told_to_scan_their_card_too(organiser_client, game):
    assert "Scan the QR code" in organiser_client.get(own_page(game.side_a), follow=True).text


def test_printing_does_not_bring_back_a_revoked_link(client, game):
    revoke_link(game.side_a, ACTOR)

    assert link_of(game.side_a) == reverse("hall:entrant", args=[game.side_a_id])
    assert client.get(own_page(game.side_a)).status_code == 302


def test_a_link_reports_only_for_its_own_entrant_and_games(game):
    phone = phone_of(game.side_a)

    assert send(phone, game.side_b, game).status_code == 302
    assert send(phone, game.side_a, Game.objects.get(number=1, table=2)).status_code == 404
    assert not Report.objects.exists()


def test_the_private_page_shows_no_more_than_the_public_may_see(game):
    Player.objects.filter(name="Bo Kim").update(hidden=True)
    phone = phone_of(game.side_a)
    published = phone.get(own_page(game.side_a)).text
    Stage.objects.update(status=Stage.Status.DRAWN)

    assert ("Bo Kim" in published, "Cy Dunn" in published) == (False, True)
    assert "Cy Dunn" not in phone.get(own_page(game.side_a)).text
    assert send(phone, game.side_a, game).status_code == 404


def test_saying_the_same_twice_neither_confirms_it_nor_stores_it_again(game):
    receipts = [report_own_game(game, game.side_b, LOST) for _ in range(2)]

    assert [each.repeated for each in receipts] == [False, True]
    assert not Result.objects.exists()


def test_a_confirmation_is_of_the_score_that_was_on_show(game):
    shown = report_own_game(game, game.side_a, WON).report
    report_own_game(game, game.side_a, Score((8, 0), (9, 4)))

    with pytest.raises(Refusal, match="has changed"):
        confirm_own_game(game, game.side_b, shown.pk)


@pytest.mark.parametrize(("upheld", "told"), [(0, "The score is in"), (1, "settled this game as 2–6")])
def test_a_score_sent_again_is_told_how_the_game_was_settled(game, upheld, told):
    phone = phone_of(game.side_a)
    send(phone, game.side_a, game)
    report_own_game(game, game.side_b, WON)
    rule_on_dispute(game, ACTOR, uphold=Report.objects.all()[upheld].pk)

    answer = send(phone, game.side_a, game)

    assert told in answer.text + phone.get(own_page(game.side_a)).text
    assert ("You gave 6–2" in phone.get(own_page(game.side_a)).text) == bool(upheld)


def test_the_form_to_change_a_score_opens_with_it_from_the_players_own_side(game):
    report_own_game(game, game.side_b, LOST)

    page = phone_of(game.side_b).get(reverse("hall:own_report", args=[game.side_b_id, game.pk]))

    assert [field.value() for field in page.context["form"]] == [2, 4, 6, 9]


def test_players_who_differ_can_settle_it_between_them(game):
    theirs = report_own_game(game, game.side_a, WON).report
    assert report_own_game(game, game.side_b, WON).disputed

    confirm_own_game(game, game.side_b, theirs.pk)

    assert Result.objects.get().score == WON
    assert not Dispute.objects.filter(settled_by=None).exists()


def test_where_one_report_is_enough_it_counts_and_the_opponent_has_one_say(game):
    Event.objects.update(player_reports=Event.PlayerReports.ONE)
    report_own_game(game, game.side_b, LOST)

    assert report_own_game(game, game.side_a, Score((8, 0), (9, 4))).disputed
    with pytest.raises(Refusal, match="tell the desk"):
        report_own_game(game, game.side_a, Score((7, 1), (9, 4)))
    assert Result.objects.get().score == WON


def test_a_ruling_closes_a_game_to_its_players_and_a_clearing_opens_it(game):
    report_own_game(game, game.side_a, WON)
    rule_on_dispute(game, ACTOR, uphold=report_own_game(game, game.side_b, WON).report.pk)
    with pytest.raises(Refusal, match="has settled this game as 2–6"):
        report_own_game(game, game.side_a, Score((8, 0), (0, 0)))

    clear_result(game, ACTOR, reason="To be replayed")

    receipt = report_own_game(game, game.side_a, WON)
    assert (receipt.repeated, receipt.report.outcome) == (False, Report.Outcome.WAITING)


def test_one_player_reports_and_the_other_confirms_on_their_phones(visit, game):
    ann, bo = (visit(link_of(side), "phone") for side in (game.side_a, game.side_b))
    assert urlsplit(ann.url).path == own_page(game.side_a)
    ann.get_by_role("link", name="My card and place").click()
    ann.get_by_role("link", name="Report or confirm a score").click()
    ann.get_by_role("link", name="Report this game").click()
    for label, figure in {"Your points": 6, "Your 20s": 9, "Their points": 3, "Their 20s": 4}.items():
        ann.get_by_label(label).fill(str(figure))
    ann.get_by_role("button", name="Send the score").click()
    expect(ann.get_by_role("alert")).to_contain_text("cannot end 6–3")
    screenshot(ann, "own-report")
    ann.get_by_label("Their points").fill("2")
    ann.get_by_role("button", name="Send the score").click()
    expect(ann.get_by_text("Waiting for them to confirm")).to_be_visible()
    screenshot(ann, "own-waiting")

    expect(bo.get_by_role("row", name="You 2 4")).to_be_visible()
    assert accessibility_faults(bo) == []
    assert bo.evaluate("document.documentElement.scrollWidth") == 360
    screenshot(bo, "own-confirm")
    bo.get_by_role("button", name="Yes, confirm").click()

    expect(bo.get_by_text("The score is in.")).to_be_visible()
    assert Result.objects.get().score == WON


def test_an_organiser_renews_and_revokes_a_link_from_the_entrants_page(visit, organiser, game):
    old = link_of(game.side_a)
    page = visit(reverse("tournaments:entrant", args=[game.side_a_id]), user=organiser)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("link", name="Private link").click()
    expect(page.locator("#address")).to_contain_text(old)
    screenshot(page, "own-link")

    page.get_by_role("button", name="Make a new link").click()
    expect(page.locator("#address")).not_to_contain_text(old)
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("The link has been revoked")).to_be_visible()
