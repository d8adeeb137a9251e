import datetime

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from play.advancing.services.stage_draws import draw_stage
from play.changes.services.early_finish import finish_after
from play.changes.services.late_entries import register_late
from seeding.formats.services.club_nights import (
    create_club_night,
    players_of,
    recent_club_nights,
    tick_players,
)
from tests.builders import build, scores
from tests.builders.build import ACTOR
from tests.builders.pools import games_in
from tests.harness.chromium import screenshot
from tournaments.errors import Refusal
from tournaments.models import Event, Player, Tournament
from tournaments.services.tournaments import organisation_of
from tournaments.services.transactions import Actor

REGULARS = ["Ada Lindqvist", "Ben Okafor", "Cy Marchetti", "Dee Nowak", "Eli Sato", "Zoë Côté"]


def club_night(organiser, day=1, **fields):
    when = {"name": "Club night", "date": datetime.date(2020, 3, day), "time_zone": "America/Toronto"}
    return create_club_night(organisation_of(organiser), Actor.of(organiser), **when, **fields)


@pytest.fixture
def last_week(organiser):
    return club_night(organiser, new_names=REGULARS, boards=3)


def names_in(event):
    return [player.name for player in players_of(event)]


def tab_to(page, name):
    """Press Tab until the focus is on the control that reads `name`."""
    focused = "() => (document.activeElement.labels?.[0] ?? document.activeElement).innerText.trim()"
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate(focused) == name:
            return
    pytest.fail(f"Tab never reaches “{name}”.")


def key_in(page, name, key="Enter"):
    tab_to(page, name)
    page.keyboard.press(key)


def test_a_club_night_is_paired_on_a_phone_with_only_a_keyboard(visit, organiser, last_week):
    page = visit(reverse("play:new_club_night"), "phone", organiser)
    key_in(page, "Skip to the content")
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Tick everyone")).to_be_focused()
    page.keyboard.press("Enter")
    key_in(page, "Eli Sato", "Space")
    expect(page.get_by_role("status")).to_have_text("Players: 5")
    expect(page.locator("#estimate")).to_have_text("4 games each · 2 boards · about 50 minutes")
    expect(page.get_by_label("Eli Sato")).to_be_focused()

    page.context.set_offline(True)
    tab_to(page, "Anyone else, one name on each line")
    page.keyboard.type("zoe cote")
    expect(page.get_by_text("Twenties did not answer")).to_be_visible()
    page.context.set_offline(False)
    key_in(page, "Pair the games")
    expect(page.get_by_text("zoe cote is here twice")).to_be_in_viewport()
    expect(page.get_by_label("Anyone else")).to_be_focused()
    page.get_by_label("Anyone else").clear()
    key_in(page, "Pair the games")
    expect(page.get_by_text("The games are paired.")).to_be_visible()
    screenshot(page, "club-night-paired")
    tonight = Event.objects.last()
    games = games_in(tonight.stages.get()).without_byes()
    assert (tonight.tables, games.count()) == ([1, 2, 3], 10)

    assert page.locator(".masthead").bounding_box()["height"] < 64
    key_in(page, "Menu")
    tab_to(page, "Entrants")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Menu")).to_be_focused()

    tab_to(page, "Enter scores")
    scores.report(games.first(), (6, 2))
    page.evaluate("document.dispatchEvent(new Event('live:refresh'))")
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()
    expect(page.get_by_role("link", name="Enter scores")).to_be_focused()


def test_names_may_be_pasted_as_a_numbered_list(organiser_client):
    sent = {"time_zone": "UTC", "new_names": "1. Ada\r\n2) Ben\r\n\r\n- Cy", "start": ""}
    organiser_client.post(reverse("play:new_club_night"), sent)
    assert names_in(Event.objects.get()) == ["Ada", "Ben", "Cy"]


@pytest.mark.parametrize(
    ("names", "cause"), [("Tom\nAda\ntom", "tom is here twice"), ("Ada, Ben, Cy", "on a line of its own")]
)
def test_names_that_would_lose_someone_are_refused(organiser_client, names, cause):
    sent = {"time_zone": "UTC", "new_names": names, "start": ""}
    assert cause in organiser_client.post(reverse("play:new_club_night"), sent).text
    assert not Tournament.objects.exists()


def test_a_regular_who_missed_last_week_is_still_there_to_tick(organiser, organiser_client, last_week):
    club_night(organiser, day=8, new_names=REGULARS[:2])
    ticks = organiser_client.get(reverse("play:new_club_night")).context["form"].ticks()
    assert [tick.player.name for tick in ticks["regulars"]] == REGULARS


def test_someone_who_left_early_is_still_a_regular(organiser_client, last_week):
    last_week.entrants.filter(number=1).update(status="withdrawn")
    ticks = organiser_client.get(reverse("play:new_club_night")).context["form"].ticks()
    assert [tick.player.name for tick in ticks["regulars"]] == REGULARS


def test_swiss_and_traditional_rules_are_chosen_with_the_names_and_remembered(organiser_client, last_week):
    address = reverse("play:new_club_night")
    sent = {"time_zone": "UTC", "new_names": "\n".join(REGULARS), "kind": "swiss", "rule_set": "traditional"}
    organiser_client.post(address, sent | {"start": ""})
    tonight = Event.objects.last()
    stage = tonight.stages.get()
    assert (tonight.rule_set, stage.name, stage.games, games_in(stage).count()) == (
        "traditional",
        "Swiss",
        4,
        3,
    )
    initial = organiser_client.get(address).context["form"].initial
    assert (initial["kind"], initial["rule_set"]) == ("swiss", "traditional")


def test_neither_a_knockout_nor_an_event_to_come_sets_the_pattern_for_tonight(organiser, last_week):
    cup, planned = (club_night(organiser, day=day, new_names=REGULARS) for day in (2, 3))
    cup.stages.update(kind="knockout")
    Tournament.objects.filter(events=planned).update(date=datetime.date(2999, 1, 1))
    assert recent_club_nights(organisation_of(organiser)) == [last_week]


def test_a_latecomer_who_has_played_before_is_the_same_player(organiser, last_week):
    tonight = club_night(organiser, day=8, new_names=REGULARS[:3])
    draw_stage(tonight.stages.get(), ACTOR)
    register_late(tonight, "eli sato", ACTOR)
    assert ("Eli Sato" in names_in(tonight), Player.objects.count()) == (True, 6)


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
    form = organiser_client.get(reverse("play:new_club_night")).context["form"]
    assert (form.initial["games"], form.initial["boards"]) == (None, 3)


def test_another_organisations_players_cannot_be_seen_or_ticked(client, last_week):
    stranger = build.user()
    event = build.event(build.tournament(stranger))
    client.force_login(stranger)
    page = client.post(
        reverse("play:tick_players", args=[event.pk]), {"players": players_of(last_week)[0].pk}
    )
    assert "Ada Lindqvist" not in page.text
    assert not event.entrants.exists()


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_first_club_night_is_dated_today_where_it_is_played(organiser_client, zone):
    sent = {"time_zone": zone, "new_names": "Ada\r\nBen\r\nCy", "start": ""}
    organiser_client.post(reverse("play:new_club_night"), sent)
    event = Event.objects.get()
    assert event.tournament.date == datetime.datetime.now(event.tournament.zone).date()
    assert games_in(event.stages.get()).without_byes().count() == 3
