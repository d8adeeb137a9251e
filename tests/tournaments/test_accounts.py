from datetime import timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db.models import F
from django.test import Client
from django.urls import reverse

from tests.builders import build
from tournaments.staff.services.accounts import owner_for_demo, sign_in_path

pytestmark = pytest.mark.django_db

NEW_PASSWORD = {"new_password1": "peg-wax-button", "new_password2": "peg-wax-button"}


def sign_in(username, password=build.PASSWORD, address="192.168.1.9"):
    form = {"username": username, "password": password}
    return Client().post(reverse("tournaments:sign_in"), form, REMOTE_ADDR=address)


def lock_out(username):
    for _ in range(6):
        sign_in(username, "a guess")


def test_a_capital_added_by_a_phone_does_not_matter(organiser):
    assert sign_in("Olive").status_code == 302


def test_guessing_stops_one_name_at_one_address_and_nobody_else(organiser):
    build.user(username="sam")
    lock_out("OLIVE")

    refused = sign_in("olive")

    assert refused.status_code == 429
    assert "Wait five minutes" in refused.text
    assert sign_in("sam").status_code == 302
    assert sign_in("olive", address="192.168.1.10").status_code == 302


def test_the_wait_ends_by_itself(organiser):
    lock_out("olive")
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=6))
    assert sign_in("olive").status_code == 302


def test_changing_a_password_needs_the_old_one_and_signs_out_other_devices(organiser_client, organiser):
    elsewhere = Client()
    elsewhere.force_login(organiser)
    account = reverse("tournaments:account")

    assert organiser_client.post(account, {"old_password": "wrong", **NEW_PASSWORD}).status_code == 200
    assert get_user(elsewhere) == organiser

    organiser_client.post(account, {"old_password": build.PASSWORD, **NEW_PASSWORD})

    assert get_user(organiser_client) == organiser
    assert get_user(elsewhere).is_anonymous
    assert sign_in("olive", "peg-wax-button").status_code == 302


def test_the_demos_owner_signs_in_by_link_once_and_can_then_choose_a_password(client):
    link = sign_in_path(owner_for_demo())

    client.get(link)
    client.post(reverse("tournaments:account"), NEW_PASSWORD)

    assert Client().get(link).status_code == 404
    assert sign_in("organiser", "peg-wax-button").status_code == 302


def test_a_sign_in_link_is_spent_by_using_it(client):
    link = sign_in_path(owner_for_demo())
    assert [client.get(link).status_code, Client().get(link).status_code] == [302, 404]


def test_the_recovery_command_lets_a_locked_out_owner_back_in_once(client):
    build.user(username="olive", is_superuser=True)
    lock_out("olive")
    link = call_command("recover", stdout=StringIO()).split()[-1]

    client.post(client.get(link).url, NEW_PASSWORD)

    assert get_user(client) == User.objects.get()
    assert sign_in("olive", "peg-wax-button").status_code == 302
    assert "no longer works" in Client().get(link).text


def test_the_recovery_command_lists_the_accounts_when_the_name_is_wrong(organiser):
    with pytest.raises(CommandError, match="It has: olive"):
        call_command("recover", "oliver")


def test_an_account_that_the_owner_switches_off_is_signed_out_at_once(organiser_client, organiser):
    owner = Client()
    owner.force_login(build.user(is_superuser=True))

    owner.post(reverse("tournaments:change_account", args=[organiser.pk]), {"switch": "off"})

    assert get_user(organiser_client).is_anonymous
    assert sign_in("olive").status_code == 200


def test_an_organiser_cannot_get_a_link_into_another_account(organiser_client):
    address = reverse("tournaments:change_account", args=[build.user().pk])
    assert organiser_client.post(address, {"recover": ""}).status_code == 403
