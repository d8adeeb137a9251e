"""Two organisers press the same button on pages that they opened at the same time."""

import re

from django.urls import reverse

from play.changes.services.listing import changes_made
from play.changes.services.withdrawals import reinstate, withdraw
from play.day.draws import reseatings
from play.rotation.services.attendance import set_attendance
from play.rotation.services.no_shows import repair_seats
from tests.builders import rotations
from tests.builders.build import ACTOR
from tests.builders.stages import entrant


def seen_on(client, name, stage):
    return re.search(r'name="seen" value="(\w+)"', client.get(reverse(name, args=[stage.pk])).text)[1]


def test_they_undo_one_reseating(organiser_client, tournament):
    stage = rotations.published(tournament, 12, games=3)
    for number in (1, 2):
        set_attendance(stage.event, [entrant(stage, number).pk], "absent", ACTOR)
        repair_seats(stage, ACTOR)
    page = organiser_client.get(reverse("play:no_shows", args=[stage.pk])).text
    address = reverse("play:undo_repair", args=[stage.pk])
    seen = re.search(r'name="seen" value="(\w+)"', page[page.index(address) :])[1]

    organiser_client.post(address, {"seen": seen})
    second = organiser_client.post(address, {"seen": seen}, follow=True)

    assert len(reseatings(stage)) == 1
    assert "has changed since you opened that page" in second.text


def test_they_swap_two_seats_once(organiser_client, event):
    stage = rotations.drawn_rotation(event, 8)
    before = rotations.seating(stage)
    one, other = before[1, "up"], before[2, "up"]
    swap = {
        "action": "swap",
        "entrant": [one.pk, other.pk],
        "seen": seen_on(organiser_client, "play:draw", stage),
    }
    for _ in range(2):
        organiser_client.post(reverse("play:adjust_seats", args=[stage.pk]), swap)
    assert rotations.seating(stage) == before | {(1, "up"): other, (2, "up"): one}


def test_an_old_undo_leaves_a_later_withdrawal_of_the_same_player(organiser_client, tournament):
    stage = rotations.published(tournament, 8, games=3)
    withdraw(entrant(stage, 1), ACTOR)
    (shown,) = changes_made(stage.event)
    reinstate(entrant(stage, 1), ACTOR)
    withdraw(entrant(stage, 1), ACTOR)
    organiser_client.post(shown.address, {"fact": shown.fact})
    assert entrant(stage, 1).has_left
