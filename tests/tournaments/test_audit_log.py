"""Searching the audit log."""

import datetime as dt

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.builders import build
from tests.harness.chromium import screenshot
from tournaments.models import AuditEntry, Role, Tournament


def log(tournament, text, **fields):
    return AuditEntry.objects.create(tournament=tournament, written=text, **{"actor": "Olive", **fields})


def search(client, tournament, **query):
    return client.get(reverse("tournaments:audit", args=[tournament.pk]), query)


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("łukasz", [0]),
        ("#7", [0]),
        ("withdrew OLIVE", [0]),
        ("withdrew", [1, 0]),
        ("(#7", [0]),
        (".*", []),
        ("\0", []),
    ],
)
def test_a_search_finds_entries_that_hold_every_word(organiser_client, tournament, query, found):
    entries = [
        log(tournament, "Withdrew Łukasz Bór (#7)"),
        log(tournament, "Withdrew Ann (#71)", actor="Pat"),
    ]
    log(build.tournament(), "Withdrew Łukasz Bór (#7)")

    page = search(organiser_client, tournament, q=query).context["page"]

    assert list(page) == [entries[index] for index in found]


def test_times_are_in_the_tournaments_zone(organiser_client, tournament):
    Tournament.objects.update(time_zone="America/Toronto")
    log(tournament, "Locked Preliminary", at=dt.datetime(2027, 6, 5, 14, 30, tzinfo=dt.UTC))

    assert "10:30:00</time>" in search(organiser_client, tournament).text


def test_a_scorekeeper_cannot_read_the_log(client, tournament):
    keeper = build.user()
    Role.objects.create(tournament=tournament, user=keeper, kind=Role.Kind.SCOREKEEPER)
    client.force_login(keeper)

    assert search(client, tournament).status_code == 403


def test_paging_keeps_the_search_and_the_event(visit, organiser, tournament, event):
    log(tournament, "Added <b>Ann</b> first", event=event)
    for number in range(100):
        log(tournament, f"Added Player {number}", event=event)
    log(tournament, "Added Tablet 1")
    log(tournament, "Locked Preliminary", event=event)
    page = visit(reverse("tournaments:audit", args=[tournament.pk]), "phone", organiser)

    page.get_by_role("searchbox").fill("added")
    page.get_by_label("Event", exact=True).select_option(label=event.name)
    page.get_by_role("button", name="Search").click()
    page.get_by_role("link", name="Next").click()

    expect(page.locator("tbody tr")).to_contain_text(["Added <b>Ann</b> first"])
    expect(page.get_by_text("101 changes")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    screenshot(page, "audit")
