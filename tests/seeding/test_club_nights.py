import datetime

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from seeding.services.advancing.stage_draws import draw_stage
from seeding.services.changes.early_finish import finish_after
from seeding.services.formats.club_nights import create_club_night, players_of, tick_players
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.pools import games_in
from tests.harness.chromium import screenshot
from tournaments.errors import Refusal
from tournaments.models import Event, Player, Tournament
from tournaments.services.changes import Actor
from tournaments.services.tournaments import organisation_of

REGULARS = ["Ada Lindqvist", "Ben Okafor", "Cy Marchetti", "Dee Nowak", "Eli Sato", "Zoë Côté"]


def club_night(organiser, day=1, **fields):
    when = {"name": "Club night", "date": datetime.date(2020, 3, day), "time_zone": "America/Toronto"}
    return create_club_night(organisation_of(organiser), Actor.of(organiser), **when, **fields)


@pytest.fixture
def last_week(organiser):
    return club_night(organiser, new_names=REGULARS, boards=3)


def names_in(event):
    return [player.name for player in players_of(event)]


def test_a_club_night_is_paired_in_four_clicks_and_a_latecomer_joins_it(visit, organiser, last_week):
    page = visit("/", "tablet", organiser)
    page.get_by_role("link", name="Start a club night").click()
    page.get_by_role("button", name="Tick everyone").click()
    page.get_by_label("Eli Sato").uncheck()
    expect(page.get_by_role("status")).to_have_text("Players: 5")
    screenshot(page, "club-night")
    page.get_by_role("button", name="Pair the games").click()
    expect(page.get_by_text("The games are paired.")).to_be_visible()
    screenshot(page, "club-night-paired")
    tonight = Event.objects.last()
    assert (tonight.tables, games_in(tonight.stages.get()).without_byes().count()) == ([1, 2, 3], 10)

    page.get_by_role("link", name="Changes", exact=True).click()
    page.get_by_role("link", name="Add a latecomer").click()
    page.get_by_label("Name").fill("eli sato")
    expect(page.get_by_role("cell", name="Eli Sato")).to_have_count(5)
    screenshot(page, "latecomer")
    assert tonight.entrants.count() == 5
    page.get_by_role("button", name="Add them").click()
    expect(page.get_by_role("status")).to_have_text("Eli Sato (#6) plays from game 1.")
    assert Player.objects.count() == 6


def test_a_typed_name_that_is_in_the_records_is_the_same_player(organiser, last_week):
    ada = Player.objects.get(name="Ada Lindqvist")
    typed = [" zoe  cote", "", "Ada Lindqvist", "New Person", "new person "]
    tonight = club_night(organiser, day=8, players=[ada], new_names=typed)
    assert (tonight.entrants.count(), Player.objects.count()) == (3, 7)


def test_a_typed_name_that_two_players_share_is_refused_and_nothing_is_left_behind(organiser, last_week):
    Player.objects.create(organisation=organisation_of(organiser), name="Ben Okafor", town="Elmira")
    with pytest.raises(Refusal, match="Several players are called Ben Okafor"):
        club_night(organiser, day=8, new_names=["Ben Okafor"])
    assert Tournament.objects.count() == 1


def test_unticking_withdraws_and_ticking_again_brings_the_same_entry_back(last_week):
    ada, ben, *_ = players_of(last_week)
    tick_players(last_week, ACTOR, players=[ada])
    assert names_in(last_week) == ["Ada Lindqvist"]
    tick_players(last_week, ACTOR, players=[ada, ben])
    assert (names_in(last_week), last_week.entrants.count()) == (REGULARS[:2], 6)


def test_last_weeks_early_finish_does_not_shorten_tonight(organiser_client, last_week):
    stage = last_week.stages.get()
    draw_stage(stage, ACTOR)
    finish_after(stage, 2, ACTOR)
    form = organiser_client.get(reverse("seeding:new_club_night")).context["form"]
    assert (form.initial["games"], form.initial["boards"]) == (None, 3)


def test_another_organisations_players_cannot_be_seen_or_ticked(client, last_week):
    stranger = build.user()
    event = build.event(build.tournament(stranger))
    client.force_login(stranger)
    page = client.post(
        reverse("seeding:tick_players", args=[event.pk]), {"players": players_of(last_week)[0].pk}
    )
    assert "Ada Lindqvist" not in page.text
    assert not event.entrants.exists()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_first_club_night_is_dated_today_where_it_is_played(organiser_client, zone):
    sent = {"time_zone": zone, "new_names": "Ada\r\nBen\r\nCy", "start": ""}
    organiser_client.post(reverse("seeding:new_club_night"), sent)
    event = Event.objects.get()
    assert event.tournament.date == datetime.datetime.now(event.tournament.zone).date()
    assert games_in(event.stages.get()).without_byes().count() == 3
