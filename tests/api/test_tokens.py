from datetime import timedelta

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from api.models import Token
from api.services.tokens import make_token
from tests.api.clients import Client, api_client
from tests.builders import build
from tests.harness.chromium import accessibility_faults, screenshot
from tournaments.models import AuditEntry, Role

TOKENS = "/manage/tokens/"


def using(secret):
    return Client(HTTP_AUTHORIZATION=f"Token {secret}")


@pytest.fixture
def scorekeeper(tournament):
    user = build.user()
    Role.objects.create(tournament=tournament, user=user, kind=Role.Kind.SCOREKEEPER)
    return user


def test_the_command_prints_only_a_token_with_the_owners_rights(transactional_db, event, capsys):
    build.user(is_superuser=True)
    call_command("token")
    (secret,) = capsys.readouterr().out.split()
    assert using(secret).ok("patch", f"events/{event.pk}/", {"name": "Open"})["name"] == "Open"


def test_the_command_says_what_to_do_when_there_is_no_owner(transactional_db):
    with pytest.raises(CommandError, match="no account yet") as refusal:
        call_command("token")
    assert refusal.value.returncode == 2


def test_the_secret_is_not_stored(organiser, tournament):
    secret = make_token(organiser, "Script", tournament=tournament)
    assert secret[3:-4] not in str([*Token.objects.values(), *AuditEntry.objects.values()])


def test_a_token_for_one_tournament_is_a_stranger_everywhere_else(organiser, tournament):
    hidden, shown = build.tournament(organiser), build.tournament(organiser, published=True)
    api = api_client(organiser, tournament=tournament)
    assert [each["id"] for each in api.every("tournaments/")] == [tournament.pk, shown.pk]
    changes = [
        api.patch(f"tournaments/{each.pk}/", {"venue": "Arena"}) for each in (tournament, hidden, shown)
    ]
    assert [each.status_code for each in changes] == [200, 404, 403]
    assert api.get("players/").status_code == 403
    assert api.post("tournaments/", {"name": "Mine", "date": "2027-01-01"}).status_code == 403


def test_a_token_never_does_more_than_its_maker_can_now(scorekeeper, tournament, game):
    api = api_client(scorekeeper, role="organiser")
    assert api.patch(f"tournaments/{tournament.pk}/", {"venue": "Arena"}).status_code == 403
    assert api.post(f"games/{game.pk}/reports/", {"key": "a", "points": [4, 4]}).status_code == 201
    scorekeeper.roles.all().delete()
    assert api.post(f"games/{game.pk}/reports/", {"key": "b", "points": [4, 4]}).status_code == 403


def test_the_page_refuses_a_role_that_its_maker_lacks(client, scorekeeper, tournament):
    client.force_login(scorekeeper)
    page = client.post(TOKENS, {"name": "Script", "tournament": tournament.pk, "role": "corrector"})
    assert "cannot do more than you can" in page.text
    assert not Token.objects.exists()


def test_the_tokens_of_an_account_that_is_switched_off_stop_working(api, organiser):
    organiser.is_active = False
    organiser.save()
    assert api.get("events/").status_code == 401


def test_nobody_sees_or_revokes_another_accounts_token(client, organiser, scorekeeper):
    make_token(organiser, "Overlay of Olive")
    client.force_login(scorekeeper)
    assert "Overlay of Olive" not in client.get(TOKENS).text
    assert client.post(reverse("api_pages:revoke", args=[Token.objects.get().pk])).status_code == 404


def test_the_log_names_the_token_beside_its_maker(api, event):
    api.ok("patch", f"events/{event.pk}/", {"name": "Open"})
    assert AuditEntry.objects.first().actor == "Olive (Script)"


def test_the_last_use_is_noted_at_most_once_a_minute(api):
    for age, is_renewed in ((timedelta(seconds=5), False), (timedelta(minutes=2), True)):
        Token.objects.update(last_used_at=(before := timezone.now() - age))
        api.get("events/")
        assert (Token.objects.get().last_used_at > before) == is_renewed


def test_a_busy_token_is_made_to_wait_while_others_at_its_address_carry_on(api, public, organiser, settings):
    settings.API_REQUESTS_A_MINUTE = 2
    # Five, so that three fall within one minute even if it turns meanwhile.
    refused = [answer for _ in range(5) if (answer := api.get("events/")).status_code == 429]
    assert refused[0].json()["code"] == "throttled"
    assert 1 <= int(refused[0]["Retry-After"]) <= 60
    assert api_client(organiser).get("events/").status_code == 200
    assert {public.get("events/").status_code for _ in range(5)} == {200}


def test_an_organiser_makes_a_token_sees_it_once_and_revokes_it(visit, organiser, tournament):
    page = visit("/", "laptop", organiser)
    page.get_by_role("link", name="API tokens").click()
    screenshot(page, "tokens-empty")
    page.get_by_role("textbox", name="Name").fill("Stream overlay")
    page.get_by_label("Tournament").select_option(str(tournament.pk))
    page.get_by_label("Role").select_option("scorekeeper")
    page.get_by_role("button", name="Make token").click()
    secret = page.locator("#secret").inner_text()
    screenshot(page, "tokens-made")
    page.set_viewport_size({"width": 360, "height": 740})
    screenshot(page, "tokens-phone")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert accessibility_faults(page) == []
    assert using(secret).get(f"tournaments/{tournament.pk}/").status_code == 200

    page.reload()
    expect(page.get_by_text("Last used")).to_be_visible()
    expect(page.get_by_role("button", name="Revoke")).to_have_count(1)
    assert secret not in page.content()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("no longer works")).to_be_visible()
    assert using(secret).get("events/").status_code == 401


def test_the_reference_needs_no_other_site_and_can_send_a_request(visit, site, organiser):
    page, elsewhere = visit(TOKENS, "laptop", organiser), []
    page.on("request", lambda sent: sent.url.startswith((site, "data:")) or elsewhere.append(sent.url))
    page.get_by_role("link", name="Browse the API").click()
    page.get_by_text("Create a tournament").click()
    page.get_by_role("button", name="Try it out").click()
    page.locator("textarea").fill('{"name": "Tried out", "date": "2027-06-05"}')
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("201")
    screenshot(page, "api-docs")
    assert elsewhere == []
