import logging
import secrets

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from config.logs import PrivateLinks
from tests.harness.processes import twenties
from tournaments.staff.services.invitations import invite_owner


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.20:8020", 200),
        ("[fe80::1]:8020", 200),
        ("localhost", 200),
        ("Olives-Laptop.local:8020", 200),
        ("example.org", 400),
        ("192.168.1.20.example.org", 400),
        ("not a host", 400),
    ],
)
def test_a_laptop_answers_to_addresses_and_local_names_only(client, host, status):
    assert client.get("/healthz", HTTP_HOST=host).status_code == status


@pytest.mark.django_db
def test_pages_forbid_foreign_scripts_framing_and_referrers(client):
    headers = client.get(reverse("tournaments:sign_in")).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Frame-Options"], headers["Referrer-Policy"]) == ("DENY", "same-origin")


@pytest.mark.django_db
def test_a_private_link_is_logged_without_its_secret(caplog):
    assert any(isinstance(f, PrivateLinks) for handler in logging.root.handlers for f in handler.filters)
    link = invite_owner()

    assert Client(enforce_csrf_checks=True).post(link).status_code == 403

    assert caplog.messages == ["Forbidden (CSRF cookie not set.): /invitations/<str:token>/"]


def test_the_deployment_check_is_clean_behind_https(tmp_path):
    env = {"TWENTIES_URL": "https://scores.example.org", "SECRET_KEY": secrets.token_hex(32)}
    checked = twenties("check", "--deploy", "--fail-level", "WARNING", "--data-dir", tmp_path, env=env)
    assert (checked.returncode, checked.stderr) == (0, "")


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_a_full_disk_is_named_and_invites_another_try(organiser_client, tournament):
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        # SQLite raises this limit to the present size of the file.
        cursor.execute("PRAGMA max_page_count = 1")
    address = reverse("tournaments:staff", args=[tournament.pk])
    try:
        for _ in range(100):
            answer = organiser_client.post(
                address, {"name": "S" * 150, "level": "enter"}, HTTP_ACCEPT="text/html"
            )
            if answer.status_code != 200:
                break
    finally:
        connection.close()

    assert (answer.status_code, answer["Retry-After"]) == (503, "2")
    assert "The disk is full" in answer.text
