"""Joining as a tablet, and what the server then tells it and takes from it."""

import pytest
from django.test import Client
from django.urls import reverse

from play.advancing.services.stage_draws import draw_stage
from scoring.models import Device, Report, Result, WrongCode
from scoring.services.devices import WRONG_CODES_A_BROWSER, WRONG_CODES_AN_ADDRESS, add_device
from tests.builders import build, pools
from tests.builders.scores import report
from tests.builders.stages import TOP_FOUR, falling, game_of, preliminary
from tournaments.models import Game, Role, Stage


@pytest.fixture
def device(tournament):
    return add_device(tournament, build.ACTOR, name="Tablet 1", first_table=1, last_table=1)


def joined(device):
    tablet = Client()
    tablet.post(reverse("scoring:join_by_link", args=[device.token]))
    return tablet


def games_of(client, tournament, **query):
    return client.get(reverse("play:pad_games", args=[tournament.pk]), query)


def send(client, tournament, game, points=(6, 2), **more):
    body = {"game": game.pk, "key": f"key-{points}", "score": {"points": points}, **more}
    return client.post(reverse("play:pad_report", args=[tournament.pk]), body, "application/json")


def test_the_organiser_adds_tablets_and_is_offered_the_next_tables(organiser_client, tournament, event):
    address = reverse("scoring:devices", args=[tournament.pk])
    page = organiser_client.post(
        address, {"name": "Stage end", "first_table": 1, "last_table": 8}, follow=True
    )
    assert Device.objects.get().spaced_code in page.text
    assert page.text.count('alt="QR code to join"') == 1
    assert page.context["form"].initial == {"name": "Tablet 2", "first_table": 9, "last_table": 16}
    refused = organiser_client.post(address, {"name": "Door end", "first_table": 9, "last_table": 2})
    assert "the last cannot come before the first" in refused.text


def test_a_code_may_be_typed_in_any_case_and_spacing(client, device, tournament):
    answer = client.post(reverse("scoring:join"), {"code": device.spaced_code.lower()})
    assert answer.url == reverse("play:pad", args=[tournament.pk])
    assert games_of(client, tournament).status_code == 200


def test_wrong_codes_stop_one_browser_and_not_the_hall(device):
    def browser():
        client = Client()
        client.get(reverse("scoring:join"))
        return lambda code: client.post(reverse("scoring:join"), {"code": code})

    fumbler, neighbour = browser(), browser()
    for _ in range(WRONG_CODES_A_BROWSER):
        assert "No tablet has this code" in fumbler("BBBB BBBB").text
    assert "Too many wrong codes" in fumbler(device.code).text
    assert neighbour(device.code).status_code == 302


def test_qr_codes_work_even_when_an_address_has_used_up_its_tries(client, device, tournament):
    WrongCode.objects.bulk_create(
        WrongCode(address="127.0.0.1", browser=n) for n in range(WRONG_CODES_AN_ADDRESS)
    )
    assert "Too many wrong codes" in client.post(reverse("scoring:join"), {"code": device.code}).text
    assert games_of(joined(device), tournament).status_code == 200


def test_a_tablet_sees_and_scores_only_its_own_tables(device, tournament, pool):
    tablet = joined(device)
    assert {game["table"] for game in games_of(tablet, tournament).json()["games"]} == {1}
    assert send(tablet, tournament, pool.games.filter(table=2).first()).json()["refused"] == "not_allowed"
    assert games_of(tablet, build.tournament()).status_code == 302
    assert tablet.get(reverse("scoring:devices", args=[tournament.pk])).status_code == 302


def test_a_tablet_never_sees_an_unpublished_draw(device, tournament, pool):
    Stage.objects.update(status=Stage.Status.DRAWN)
    assert games_of(joined(device), tournament).json()["games"] == []


def test_a_revoked_tablet_is_shut_out_and_a_new_code_does_not_let_it_back(
    organiser_client, device, tournament, game
):
    tablet = joined(device)
    for route in ("scoring:revoke_device", "scoring:renew_code"):
        organiser_client.post(reverse(route, args=[tournament.pk, device.pk]))
        assert send(tablet, tournament, game).url.startswith(reverse("scoring:join"))
        assert games_of(Client(), tournament).status_code == 302
    assert not Report.objects.exists()


def test_overwriting_is_a_right_of_its_own(organiser_client, device, tournament, game):
    tablet = joined(device)
    report(game, (8, 0), key="first")
    correction = {"replaces": "first", "reason": "Slip"}
    assert send(tablet, tournament, game, **correction).json()["refused"] == "not_allowed"
    fields = {"name": "Tablet 1", "first_table": 1, "last_table": 1, "may_correct": "on"}
    organiser_client.post(reverse("scoring:edit_device", args=[tournament.pk, device.pk]), fields)
    assert send(tablet, tournament, game, **correction).json()["outcome"] == "accepted"
    assert (str(Result.objects.get()), Result.objects.get().report.device) == ("6–2", device)


def test_a_signed_in_scorekeeper_has_every_table(client, tournament, pool):
    keeper = build.user()
    Role.objects.create(tournament=tournament, user=keeper, kind=Role.Kind.SCOREKEEPER)
    client.force_login(keeper)
    data = games_of(client, tournament).json()
    assert (len(data["games"]), data["may_correct"]) == (Game.objects.count(), False)


def test_asking_for_games_records_the_contact_and_skips_an_unchanged_schedule(device, tournament, game):
    tablet = joined(device)
    version = games_of(tablet, tournament).json()["version"]
    assert "games" not in games_of(tablet, tournament, version=version, unsent=3).json()
    device.refresh_from_db()
    assert (device.last_contact is not None, device.unsent) == (True, 3)
    report(game, (6, 2))
    assert "games" in games_of(tablet, tournament, version=version).json()


@pytest.mark.parametrize("body", ["", "[]", "{}", '{"game": 1, "score": {}}'])
def test_an_unreadable_report_is_refused_with_a_message(device, tournament, body):
    answer = joined(device).post(reverse("play:pad_report", args=[tournament.pk]), body, "application/json")
    assert (answer.status_code, answer.json()["refused"]) == (400, "refused")


def test_only_a_tablet_keeps_the_page_and_does_so_whatever_its_cookies(organiser_client, device, tournament):
    address = reverse("play:pad", args=[tournament.pk])

    kept = joined(device).get(address)

    assert (kept["Cache-Control"], kept.get("Vary")) == ("private, max-age=604800", None)
    assert "no-store" in organiser_client.get(address)["Cache-Control"]


def test_a_pad_is_told_who_has_the_bye(organiser_client, tournament, event):
    _stage, entrants = pools.drawn(event, 3)

    data = games_of(organiser_client, tournament).json()

    assert sorted(bye["entrant"] for bye in data["byes"]) == [each.pk for each in entrants]
    assert len(data["games"]) == 3


def test_a_result_that_arrives_after_the_next_draw_is_answered_with_its_effect(device, tournament, event):
    first, second = preliminary(event, falling(8), TOP_FOUR, missing=[1])
    draw_stage(second, build.ACTOR, reason="The tablet is out of reach")
    tablet, late = joined(device), game_of(first, 1)

    answers = [send(tablet, tournament, late, (8, 0)).json()["effect"] for _again in range(2)]

    assert answers[0] == answers[1]
    assert answers[0]["stage"] == second.pk
    assert "Player 001 (#1) qualifies instead of Player 006 (#6)" in answers[0]["summary"]
