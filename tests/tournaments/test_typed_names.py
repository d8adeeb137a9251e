"""Typing an entrant, on the page and through the API."""

import pytest

from play.changes.services.late_entries import latecomer_named
from seeding.formats.services.club_nights import tick_players
from tests.api.clients import api_client
from tests.builders import build
from tests.builders.sign_ups import entered
from tournaments.errors import Refusal
from tournaments.models import Player


@pytest.fixture
def doubles(tournament):
    return build.event(tournament, name="Doubles", category="doubles", time_slot="Morning")


@pytest.fixture(params=["page", "api"])
def enter(request, organiser, organiser_client):
    """Says whether the entry was taken."""

    def on_page(event, name, partner="", town=""):
        typed = {"player-name": name, "player-town": town, "partner-name": partner}
        return organiser_client.post(f"/manage/e/{event.pk}/entrants/", typed).status_code == 302

    def by_api(event, name, partner="", town=""):
        body = {"player": {"name": name, "town": town}, "partner": {"name": partner} if partner else None}
        return api_client(organiser).post(f"events/{event.pk}/entrants/", body).status_code == 201

    return on_page if request.param == "page" else by_api


def test_a_teams_names_are_read_as_they_are_meant(enter, doubles):
    for typed in [("Ann Lee / Bo Kim",), ("Cy & Di Fox", "n/a"), ("Ed Roth", "TBD"), ("Fay Good / ?",)]:
        assert enter(doubles, *typed)

    teams = [[player.name for player in each.players] for each in doubles.entrants.all()]
    assert teams == [["Ann Lee", "Bo Kim"], ["Cy Fox", "Di Fox"], ["Ed Roth"], ["Fay Good"]]


def test_two_people_are_not_one_player_and_one_is_not_two(enter, event, doubles):
    assert not enter(event, "Ann Lee / Bo Kim")
    assert not enter(doubles, "Ann Lee / Bo Kim", "Cy Dunn")
    assert not enter(doubles, "Ann Lee", "ann lee")
    assert not enter(doubles, "Ann Lee / Ann Lee")
    assert not Player.objects.exists()


def test_a_club_night_takes_one_name_on_each_line(event):
    with pytest.raises(Refusal, match="looks like two people"):
        tick_players(event, build.ACTOR, players=[], new_names=["Ann Lee / Bo Kim"])


def test_latecomers_names_are_read_in_the_same_way(doubles):
    assert [each.name for each in latecomer_named(doubles, "Ann Lee / Bo Kim").players] == [
        "Ann Lee",
        "Bo Kim",
    ]
    with pytest.raises(Refusal, match="their own partner"):
        latecomer_named(doubles, "Ann Lee", "ann lee")


def test_a_known_player_gains_the_town_that_was_typed_and_keeps_it_when_none_is(enter, event, doubles):
    event.tournament.organisation.players.create(name="Ann Lee")

    assert enter(event, "Ann Lee", town="Ayr")
    assert enter(doubles, "Ann Lee")

    assert Player.objects.get().town == "Ayr"


def test_another_town_is_asked_about_and_then_saved(event, organiser_client):
    ann = event.tournament.organisation.players.create(name="Ann Lee", town="Ayr")
    address, typed = f"/manage/e/{event.pk}/entrants/", {"player-name": "Ann Lee", "player-town": "Boston"}

    assert "on record from Ayr" in organiser_client.post(address, typed).text
    organiser_client.post(address, {**typed, "player-known": ann.pk})

    assert (entered(event), Player.objects.get().town) == (["Ann Lee"], "Boston")
