"""What a tablet may say about who is here."""

import pytest
from django.urls import reverse

from play.rotation.services.attendance import missed_elsewhere
from play.rotation.services.repair_plans import plan_repair
from scoring.services.devices import add_device
from tests.builders import build, rotations
from tests.builders.build import ACTOR
from tournaments.models import AuditEntry, Entrant, Event


@pytest.fixture
def stage(event):
    return rotations.rotation_in_play(event, 8)


@pytest.fixture
def tablet(client, tournament):
    device = add_device(tournament, ACTOR, name="Tablet 1", first_table=1, last_table=2)
    client.post(reverse("scoring:join_by_link", args=[device.token]))
    return client


def test_a_tablet_reports_empty_chairs_at_its_own_tables_and_nobody_moves(tablet, stage):
    seating, address = rotations.seating(stage), reverse("play:chairs", args=[stage.event_id])
    assert tablet.get(reverse("play:floor", args=[stage.event.tournament_id])).url == address
    for seat in ((1, "up"), (2, "down"), (3, "up")):
        tablet.post(address, {"absent": seating[seat].pk})
    tablet.post(address, {"present": seating[1, "up"].pk})
    assert (plan_repair(stage).absent, rotations.seating(stage)) == ([seating[2, "down"]], seating)
    assert {each.actor for each in AuditEntry.objects.filter(action="attendance.set")} == {"Tablet 1"}


def test_a_tablet_has_no_say_once_the_second_game_has_a_score(tablet, stage):
    rotations.play(stage, [1, 2])
    form = {"absent": rotations.seating(stage)[1, "up"].pk}
    page = tablet.post(reverse("play:chairs", args=[stage.event_id]), form, follow=True).text
    assert "play has gone on" in page
    assert not plan_repair(stage).absent


def test_a_tablet_checks_anyone_in_once_check_in_is_on_and_is_not_told_who_has_paid(tablet, stage):
    address, far = reverse("play:door", args=[stage.event_id]), rotations.seating(stage)[4, "down"]
    tablet.post(address, {"here": far.pk})
    assert not Entrant.objects.filter(attendance="checked_in")

    Event.objects.update(door_check_in=True)
    Entrant.objects.filter(pk=far.pk).update(paid=True)
    page = tablet.post(address, {"q": far.name}, follow=True).text
    assert f"Checked in {far}, who starts at table 4 White." in page
    assert "Not paid" not in page


def test_both_partners_of_a_team_that_did_not_come_are_flagged_in_the_singles(organiser_client, stage):
    one, other, *_ = stage.event.entrants.all()
    doubles = build.event(stage.event.tournament, name="Morning Doubles", category="doubles")
    doubles.entrants.create(number=1, player=one.player, partner=other.player, attendance="absent")
    assert missed_elsewhere(stage.event) == {one.pk: doubles, other.pk: doubles}

    Entrant.objects.filter(pk=other.pk).update(attendance="checked_in")
    page = organiser_client.get(reverse("play:no_shows", args=[stage.pk])).text
    assert page.count("No-show in Morning Doubles") == 1
