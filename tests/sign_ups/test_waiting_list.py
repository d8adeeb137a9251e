"""Capacity, and the queue behind it."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest
from django.db import connection

from tests.api.clients import api_client
from tests.builders import build
from tests.builders.lists import load
from tests.builders.rotations import rotation_in_play
from tests.builders.sign_ups import entered, open_event, signed_up, standing
from tournaments.entries.lists.importing import undo_import
from tournaments.entries.services import entrants
from tournaments.services.events import edit_event
from tournaments.sign_ups.services.signing_up import change_sign_up, wishes_of, withdraw_sign_up


@pytest.mark.django_db(transaction=True)
def test_fifty_at_once_from_one_address_are_all_taken_and_eight_get_the_places():
    event = open_event(build.tournament(), capacity=8)

    def send(method, path, body=None):
        with closing(connection):
            return api_client().ok(method, path, body)

    def enter(number):
        body = {"name": f"Keen {number}", "email": f"k{number}@example.org", "events": [{"event": event.pk}]}
        return send("post", f"tournaments/{event.tournament_id}/entries/", body)

    with ThreadPoolExecutor(10) as pool:
        answers = list(pool.map(enter, range(50)))
        assert Counter(each["events"][0]["status"] for each in answers) == {"confirmed": 8, "waitlisted": 42}
        next_up = entered(event, "waitlisted")[:8]
        placed = [each["secret"] for each in answers if each["events"][0]["status"] == "confirmed"]
        list(pool.map(lambda secret: send("delete", f"entries/{secret}/"), placed))

    assert entered(event) == next_up


@pytest.mark.parametrize("seed", range(3))
def test_whatever_happens_places_go_to_those_who_have_waited_longest(tournament, seed):
    random, capacity = Random(seed), 2
    event = open_event(tournament, capacity=capacity)
    made, placed, queue = {}, [], []
    for step in range(40):
        gone = [name for name in made if name not in placed + queue]
        move = random.choice(["new", "new", "return", "withdraw", "cancel", "delete", "resize"])
        if move == "return" and gone:
            queue.append(name := random.choice(gone))
            wishes = wishes_of(made[name])
            change_sign_up(
                made[name], replace(wishes, people=[replace(wishes.people[0], events={event.pk: ""})])
            )
        elif move == "resize":
            edit_event(event, build.ACTOR, capacity=(capacity := random.randint(1, 4)))
        elif move in ("withdraw", "cancel", "delete") and placed:
            name = random.choice(placed + queue)
            (placed if name in placed else queue).remove(name)
            entry = event.entrants.filter(player__name=name).last()
            at_desk = {"cancel": entrants.cancel_entry, "delete": entrants.delete_entrant}.get(move)
            at_desk(entry, build.ACTOR) if at_desk else withdraw_sign_up(made[name])
        else:
            queue.append(name := f"Player {step}")
            made[name] = signed_up(event, name)
        while queue and len(placed) < capacity:
            placed.append(queue.pop(0))

        assert (sorted(entered(event)), entered(event, "waitlisted")) == (sorted(placed), queue)
    assert [standing(made[name])[0][2] for name in queue] == list(range(1, len(queue) + 1))


def test_pairing_two_who_came_alone_frees_a_place(tournament):
    event = open_event(tournament, "Doubles", category="doubles", capacity=2)
    for names in (["Ann Lee"], ["Bo Kim"], ["Cy Dunn", "Di Fox"]):
        signed_up(event, *names)

    entrants.pair(*event.entrants.filter(partner=None), build.ACTOR)

    assert entered(event) == ["Ann Lee / Bo Kim", "Cy Dunn / Di Fox"]


def test_someone_who_plays_elsewhere_at_that_time_is_passed_over_and_keeps_their_turn(tournament):
    event, cues = open_event(tournament, capacity=1), open_event(tournament, "Cues", time_slot="Singles")
    ann, bo, cy = (signed_up(event, name) for name in ("Ann Lee", "Bo Kim", "Cy Dunn"))
    elsewhere = entrants.register(cues, build.ACTOR, bo.applicants.get().player)

    withdraw_sign_up(ann)
    assert entered(event) == ["Cy Dunn"]
    withdraw_sign_up(cy)
    assert entered(event) == []
    entrants.cancel_entry(elsewhere, build.ACTOR)
    assert entered(event) == ["Bo Kim"]


def test_an_organiser_may_confirm_one_too_many_and_lifting_the_limit_lets_everyone_in(tournament):
    event = open_event(tournament, capacity=1)
    for name in ("Ann Lee", "Bo Kim", "Cy Dunn"):
        signed_up(event, name)

    entrants.confirm_entry(event.entrants.last(), build.ACTOR)
    assert entered(event) == ["Ann Lee", "Cy Dunn"]
    edit_event(event, build.ACTOR, capacity=None)
    assert entered(event, "waitlisted") == []


def test_undoing_an_import_frees_its_places(tournament):
    event = open_event(tournament, capacity=1)
    load(event, "Name\nAnn Lee")
    signed_up(event, "Bo Kim")

    undo_import(tournament.entry_imports.get(), build.ACTOR)

    assert entered(event) == ["Bo Kim"]


def test_nobody_moves_up_into_a_published_draw(tournament):
    event = open_event(tournament, capacity=1)
    signed_up(event, "Ann Lee")
    waiting = signed_up(event, "Bo Kim")
    rotation_in_play(event, 5)

    edit_event(event, build.ACTOR, capacity=20)

    assert standing(waiting) == [("Bo Kim", "Singles", 1)]
