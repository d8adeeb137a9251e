"""An organiser of one tournament has that tournament, and not the club."""

import datetime
import gzip

import pytest
from django.test import Client
from django.urls import reverse

from results.models import Season
from seeding.formats.services.programmes import add_event
from seeding.formats.services.saved import save_format
from seeding.formats.services.stages import format_of
from seeding.models import ImportedEvent
from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.services.history import import_history
from tests.api.clients import api_client
from tests.builders import build
from tests.builders.sign_ups import open_event, signed_up
from tests.harness.forms import OpenForm
from tournaments.entries.lists.importing import import_entries
from tournaments.entries.services import entrants
from tournaments.entries.services.players import edit_player
from tournaments.errors import Refusal
from tournaments.models import Player, Upload
from tournaments.services.transactions import Actor
from tournaments.sheets import Source
from tournaments.sheets.entries import read_entry_list
from tournaments.sign_ups.services.matches import settle_matches


@pytest.fixture
def guest(tournament):
    return tournament.roles.create(user=build.user(), kind="organiser").user


@pytest.fixture
def guests_client(guest):
    client = Client()
    client.force_login(guest)
    return client


@pytest.fixture
def doubles(tournament):
    return open_event(tournament, "Doubles", category="doubles")


@pytest.fixture
def ann(tournament):
    return tournament.organisation.players.create(name="Ann Lee", email="ann@club.example", phone="555 0101")


def everything_about(event, client):
    pages = [reverse("tournaments:entrant", args=[each.pk]) for each in event.entrants.all()]
    pages.append(reverse("exchange:export", args=[event.pk, "private", "entrants", "csv"]))
    archive = client.get(reverse("exchange:archive", args=[event.tournament_id])).getvalue()
    return [gzip.decompress(archive).decode(), *(client.get(each).getvalue().decode() for each in pages)]


def by_typing(event, ann, actor):
    entrants.register(event, actor, ann)


def as_a_partner(event, ann, actor):
    entrants.substitute(
        entrants.register(event, actor, Player(name="Bo Kim")), actor, leaving=None, joining=ann
    )


def by_pairing(event, ann, actor):
    entrants.pair(*(entrants.register(event, actor, each) for each in (Player(name="Bo Kim"), ann)), actor)


def imported(event, text, actor):
    import_entries(event.tournament, read_entry_list(Source("list.csv", text)), actor, event=event)


def as_a_lists_new_partner(event, ann, actor):
    for partner in ("", "Ann Lee"):
        imported(event, f"Name,Partner\nBo Kim,{partner}", actor)


def by_matching_a_sign_up(event, ann, actor):
    assert (
        settle_matches(event.tournament, actor, {signed_up(event, "Ann Lee").applicants.get().pk: ann.pk})
        == []
    )


@pytest.mark.parametrize(
    "enter", [by_typing, as_a_partner, by_pairing, as_a_lists_new_partner, by_matching_a_sign_up]
)
def test_entering_a_club_player_opens_nothing_of_their_record(
    enter, doubles, ann, guest, guests_client, organiser_client
):
    enter(doubles, ann, Actor.of(guest))

    assert ann in doubles.entrants.get().players
    seen = everything_about(doubles, guests_client)
    assert [("Ann Lee" in each, "ann@club" in each, "555 0101" in each) for each in seen] == [
        (True, False, False)
    ] * 3
    assert all("ann@club" in each for each in everything_about(doubles, organiser_client))
    with pytest.raises(Refusal, match="is the club’s"):
        edit_player(ann, Actor.of(guest), email="other@example.org")
    OpenForm(guests_client, reverse("tournaments:entrant", args=[doubles.entrants.get().pk]), "paid").send(
        paid="on"
    )
    assert doubles.entrants.get().paid


def test_they_have_the_players_who_are_new_and_those_whom_the_club_entered(
    doubles, ann, guest, guests_client, organiser
):
    bo = entrants.register(doubles, Actor.of(guest), Player(name="Bo Kim", email="bo@example.org"))
    entrants.pair(bo, entrants.register(doubles, Actor.of(organiser), ann), Actor.of(guest))

    assert all("ann@club" in each and "bo@" in each for each in everything_about(doubles, guests_client))
    edit_player(ann, Actor.of(guest), phone="555 0199")


def test_their_list_neither_shows_nor_changes_a_club_players_details(event, ann, guest, guests_client):
    for row in ("Ann Lee,new@example.org,", "Ann Lee,,Elmira", "Anne Lee,,"):
        upload = Upload.objects.create(
            user=guest, name="list.csv", content=f"Name,Email,Club\n{row}".encode()
        )
        preview = guests_client.get(f"/manage/e/{event.pk}/import/?upload={upload.pk}").text
        assert ("Ann Lee" in preview, "ann@club" in preview, "555 0101" in preview) == (True, False, False)

    imported(event, "Name,Email,Club\nAnn Lee,,Elmira\nBo Kim,bo@example.org,", Actor.of(guest))

    assert (event.entrants.first().player, event.entrants.first().player.club) == (ann, "")
    table = everything_about(event, guests_client)[-1]
    assert ("bo@example" in table, "ann@club" in table) == (True, False)


def test_the_records_open_only_while_the_owner_gives_the_right(
    tournament, ann, guest, guests_client, organiser_client
):
    club, day = tournament.organisation, datetime.date(2026, 1, 1)
    past = PastEvent("Winter Open", day, (PastResult(("Ann Lee",), 1), PastResult(("Bo Kim",), 2)))
    source = import_history(club, build.ACTOR, [past], file_name="past.csv")
    season = Season.objects.create(organisation=club, name="Winter", starts=day, ends=day)
    routes = {
        "tournaments:player": ann,
        "exchange:personal_data": ann,
        "seeding:records": club,
        "seeding:name_matches": club,
        "seeding:import_history": club,
        "results:edit_season": season,
    }

    def statuses():
        pages = {
            guests_client.get(reverse(route, args=[each.pk])).status_code for route, each in routes.items()
        }
        listed = "ann@club" in guests_client.get(f"/manage/players/?club={club.pk}").text
        return pages | {api_client(guest).get(f"players/{ann.pk}/").status_code}, listed

    guests_client.post(reverse("seeding:undo_history_import", args=[club.pk, source.pk]))
    guests_client.post(reverse("tournaments:keepers"), {"give": guest.pk})
    assert (statuses(), ImportedEvent.objects.count()) == (({404}, False), 1)
    organiser_client.post(reverse("tournaments:keepers"), {"give": guest.pk})
    assert statuses() == ({200}, True)
    organiser_client.post(reverse("tournaments:keepers"), {"take": guest.pk})
    assert statuses() == ({404}, False)


def test_they_use_the_clubs_formats_but_cannot_replace_or_forget_one(tournament, guests_client):
    event = add_event(tournament, "club-night", build.ACTOR)
    other = add_event(tournament, "wcc-singles", build.ACTOR, time_slot="Evening")
    saved = save_format(tournament.organisation, "Ours", format_of(other))

    OpenForm(guests_client, reverse("seeding:format", args=[event.pk]), "version").send(
        keep="", keep_as="Ours"
    )
    guests_client.post(reverse("seeding:forget_format", args=[event.pk]), {"format": saved.pk})

    assert tournament.organisation.saved_formats.get().format == format_of(other)
    assert "/manage/history/" not in guests_client.get(reverse("seeding:tiers", args=[event.pk])).text
