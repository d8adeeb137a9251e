import time
from datetime import timedelta
from types import SimpleNamespace

import pytest
import wakepy
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from exchange.services import snapshots
from hall.connecting.services import confirm_address
from tests.builders import build
from tests.harness.chromium import accessibility_faults, screenshot

WIFI, OTHER, PHONE = "10.0.0.14", "192.168.56.1", "10.0.0.77"


@pytest.fixture(autouse=True)
def laptop(settings, monkeypatch, tmp_path):
    """On two networks, plugged in, and with room on its disk."""
    settings.ON_LAN, settings.DATA_DIR = True, tmp_path
    for module in ("tournaments.addresses", "hall.connecting.addresses", "hall.hall_check.visits"):
        monkeypatch.setattr(f"{module}.lan_addresses", lambda: [WIFI, OTHER])
    monkeypatch.setattr("psutil.sensors_battery", lambda: None)
    monkeypatch.setattr("hall.hall_check.findings.LEAST_FREE_BYTES", 0)
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    cache.clear()


@pytest.fixture
def check(organiser_client, tournament):
    def check(name):
        answer = organiser_client.get(reverse("hall:check", args=[tournament.pk]), HTTP_HOST="localhost:8020")
        return answer.context["findings"][name]

    return check


def scan(address=WIFI, sender=PHONE, **query):
    return Client().get(reverse("hall:hello"), query, HTTP_HOST=f"{address}:8020", REMOTE_ADDR=sender)


@pytest.mark.parametrize("sender", ["127.0.0.1", "::1", WIFI, OTHER])
def test_the_laptops_own_browser_is_no_proof(check, sender):
    assert "proves nothing" in scan(sender=sender).text
    assert {check(name).verdict for name in ("phone", "address", "firewall", "clock")} == {"unknown"}


def test_a_phone_proves_only_the_address_that_it_opened(check, organiser_client, tournament):
    confirm_address(tournament, build.ACTOR, OTHER)
    scan("172.16.0.9")
    assert check("phone").verdict == "unknown"

    scan(WIFI)
    assert [check(name).verdict for name in ("phone", "firewall", "address")] == ["ready", "ready", "fault"]
    assert check("address").offer == f"http://{WIFI}:8020"
    organiser_client.post(reverse("hall:check", args=[tournament.pk]), {"address": check("address").offer})
    assert check("address").verdict == "ready"


def test_printed_codes_for_another_network_and_a_start_without_lan_are_faults(check, tournament, settings):
    confirm_address(tournament, build.ACTOR, "192.168.1.20")
    assert "not at that address" in check("address").fact
    settings.ON_LAN = False
    assert "--lan" in check("phone").advice[0]


@pytest.mark.parametrize(
    ("phone_is_ahead", "said"),
    [(50, "agrees"), (3600, "1\xa0hour behind"), (-600, "10\xa0minutes ahead"), (86400 * 366, "1\xa0year")],
)
def test_the_clock_is_compared_with_the_phones(check, phone_is_ahead, said):
    scan(clock=round(time.time()) + phone_is_ahead)
    assert said in check("clock").fact


@pytest.mark.parametrize("clock", ["", "soon", "-1", "1e9", "9" * 30, "9" * 5000])
def test_a_phone_with_no_readable_time_still_counts(check, clock):
    assert scan(clock=clock).status_code == 204
    assert (check("phone").verdict, check("clock").verdict) == ("ready", "unknown")


def test_a_clock_that_went_back_is_noticed_without_a_phone(check, tournament, monkeypatch):
    confirm_address(tournament, build.ACTOR, WIFI)
    earlier = timezone.now() - timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    assert "gone back" in check("clock").fact


def test_sleep_is_ready_only_while_it_is_held_off_and_the_laptop_is_plugged_in(check, monkeypatch):
    assert check("sleep").verdict == "fault"
    with wakepy.keep.presenting():
        assert check("sleep").verdict == "ready"
        monkeypatch.setattr("psutil.sensors_battery", lambda: SimpleNamespace(power_plugged=False))
        assert (check("sleep").verdict, "battery" in check("sleep").advice[0]) == ("fault", True)


@pytest.mark.sqlite
@pytest.mark.django_db(transaction=True)
def test_a_second_copy_must_be_current_and_on_another_drive(check, tmp_path, monkeypatch):
    assert "only copy" in check("copy").fact
    (stick := tmp_path / "stick").mkdir()
    snapshots.set_second_folder(stick)
    assert "same disk" in check("copy").fact

    monkeypatch.setattr(snapshots, "second_folder_shares_the_disk", lambda: False)
    assert check("copy").verdict == "ready"
    monkeypatch.setattr("hall.hall_check.findings.LEAST_FREE_BYTES", 10**18)
    assert "nearly full" in check("copy").advice[0]
    stick.rename(tmp_path / "pocket")
    assert "not in the second folder" in check("copy").fact


def test_a_hosted_server_has_no_hall_to_check(organiser_client, tournament, settings):
    settings.PUBLIC_URL = "http://testserver"
    assert organiser_client.get(reverse("hall:check", args=[tournament.pk])).status_code == 302
    assert organiser_client.get(reverse("hall:hello")).status_code == 404


def test_the_page_notices_a_phone_by_itself_and_the_phone_says_when_it_loses_touch(
    visit, site, tournament, organiser, monkeypatch
):
    page = visit(reverse("hall:connect", args=[tournament.pk]), user=organiser)
    page.get_by_role("link", name="Check the hall").click()
    expect(page.locator("#phone")).to_contain_text("No phone has opened")
    screenshot(page, "hall-check-waiting")

    # The tests' browsers are all on this computer.
    monkeypatch.setattr("hall.hall_check.views.is_from_this_computer", lambda request: False)
    phone = visit(reverse("hall:hello"), "phone")
    expect(page.locator("#clock")).to_contain_text("agrees with the phone’s")
    screenshot(page, "hall-check-reached")
    page.get_by_role("button", name="Confirm the address that worked").click()
    expect(page.locator("#address")).to_contain_text(f"open {site}, and a phone got through")
    assert accessibility_faults(page) == []
    page.set_viewport_size({"width": 360, "height": 740})
    screenshot(page, "hall-check-narrow")

    phone.context.set_offline(True)
    expect(phone.get_by_text("Out of touch.")).to_be_visible()
    screenshot(phone, "hall-check-phone")
    phone.context.set_offline(False)
    expect(phone.get_by_text("In touch with Twenties.")).to_be_visible()
