"""Each way of going wrong ends on a page that says what to do, and leads somewhere."""

from django.test import Client
from django.urls import get_resolver, reverse

from tests.builders import build

SIGN_IN = reverse("tournaments:sign_in")


def test_someone_without_the_role_can_change_accounts_and_come_back(client, event):
    address = reverse("hall:event", args=[event.pk])
    client.force_login(build.user(username="kim"))

    page = client.get(address)
    assert (page.status_code, "signed in as kim" in page.text, event.name in page.text) == (403, True, False)
    assert f'name="next" value="{address}"' in page.text

    door = client.post(reverse("tournaments:sign_out"), {"next": address}, follow=True)
    assert door.redirect_chain[-1][0] == f"{SIGN_IN}?next={address}"


def test_an_unpublished_page_offers_to_sign_in_and_gives_nothing_away(client, tournament):
    address = reverse("hall:public_tournament", args=[tournament.pk])
    page = client.get(address)
    assert (page.status_code, tournament.name in page.text) == (404, False)
    assert f"{SIGN_IN}?next={address}" in page.text


def test_opening_a_buttons_address_explains_itself_and_leads_back_to_the_event(organiser_client, event):
    page = organiser_client.get(reverse("tournaments:delete_event", args=[event.pk]))
    assert (page.status_code, page["Allow"]) == (405, "POST")
    assert f'href="{reverse("hall:event", args=[event.pk])}">Back to {event}<' in page.text


def test_a_button_pressed_after_the_session_ended_leads_back_to_its_page(client, organiser, event):
    settings = "http://testserver" + reverse("tournaments:event_settings", args=[event.pk])
    door = client.post(reverse("tournaments:delete_event", args=[event.pk]), headers={"Referer": settings})
    client.force_login(organiser)
    assert client.get(door.url).url == settings


def test_a_search_after_the_session_ended_reloads_the_whole_page(client, event):
    answer = client.get(reverse("tournaments:entrants", args=[event.pk]), headers={"HX-Request": "true"})
    assert answer["HX-Refresh"] == "true"


def test_a_stale_form_says_that_nothing_was_changed(db):
    page = Client(enforce_csrf_checks=True).post(SIGN_IN)
    assert (page.status_code, "Nothing was changed" in page.text) == (403, True)


def test_a_bug_is_answered_without_the_database_or_the_account(rf):
    page = get_resolver().resolve_error_handler(500)(rf.get("/manage/e/1/"))
    assert (page.status_code, "is safe" in page.text, "Go to the home page" in page.text) == (500, True, True)
