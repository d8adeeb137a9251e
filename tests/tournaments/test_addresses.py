import pytest
from django.urls import reverse

from hall.connecting.services import confirm_address
from tests.builders import build
from tournaments.addresses import lan_addresses, likeliest_first, shareable, shared_origin


@pytest.mark.parametrize(("host", "warned"), [("localhost:8020", True), ("192.168.1.20:8020", False)])
def test_a_page_with_an_address_for_others_says_if_they_cannot_open_it(
    organiser_client, tournament, host, warned
):
    page = organiser_client.get(reverse("scoring:devices", args=[tournament.pk]), headers={"Host": host})
    assert ("serve --lan" in page.text) == warned


def test_the_routers_network_is_offered_before_virtual_ones():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("Ethernet", "169.254.8.1"),
        ("VMware Network Adapter", "192.168.56.1"),
        ("Wi-Fi", "10.0.0.14"),
    ]
    assert likeliest_first(interfaces) == ["10.0.0.14", "169.254.8.1", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize(
    "other",
    [
        ("Ethernet 2", "192.168.56.1", "0A-00-27-00-00-0B"),
        ("Ethernet 3", "192.168.99.7", "0A-00-27-00-00-0C"),
        ("vboxnet0", "192.168.56.1"),
        ("bridge100", "192.168.64.1"),
        ("vnic0", "10.211.55.2"),
        ("vEthernet (WSL)", "192.168.176.1"),
        ("Local Area Connection* 10", "192.168.137.1"),
        ("Unheard of", "192.168.200.1"),
    ],
    ids=lambda other: other[0],
)
@pytest.mark.parametrize(
    "wifi", ["Wi-Fi", "en0", "Беспроводная сеть"], ids=["Windows", "macOS", "translated"]
)
def test_a_network_that_this_computer_made_up_never_outranks_the_wifi(wifi, other):
    assert likeliest_first([other, (wifi, "10.0.0.14")])[0] == "10.0.0.14"


def test_links_for_other_devices_use_the_confirmed_address(rf, settings, monkeypatch, tournament):
    settings.ON_LAN = True
    monkeypatch.setattr("tournaments.addresses.lan_addresses", lambda: ["192.168.1.20", "10.0.0.14"])
    for confirmed, used in (("10.0.0.99", "192.168.1.20"), ("10.0.0.14", "10.0.0.14")):
        confirm_address(tournament, build.ACTOR, confirmed)
        assert shared_origin(rf.get("/", HTTP_HOST="127.0.0.1:8020")) == f"http://{used}:8020"


def test_a_link_made_at_the_laptop_itself_can_be_shared_only_on_the_lan(db, rf, settings):
    request = rf.get("/", HTTP_HOST="127.0.0.1:8020")
    assert shared_origin(request) is None

    settings.ON_LAN = True

    assert shared_origin(request) == next((f"http://{each}:8020" for each in lan_addresses()), None)


def test_a_link_keeps_an_address_that_already_works_from_elsewhere(rf, settings):
    request = rf.get("/", HTTP_HOST="192.168.1.20:8020")
    assert shareable(request, "/join/") == "http://192.168.1.20:8020/join/"

    settings.PUBLIC_URL = "https://scores.example.org"

    assert shareable(request, "/join/") == "https://scores.example.org/join/"
