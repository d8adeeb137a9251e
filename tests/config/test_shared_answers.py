"""The front's shared answers, over real HTTP."""

import asyncio
import re
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.db.models import F
from django.urls import reverse

from api.services.tokens import make_token
from hall.live.front.bodies import KB
from play.rotation.services.publishing import publish_seats
from scoring.services.standings import stage_standings
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.rotations import drawn_rotation, games_of, rotation_in_play
from tests.builders.scores import report
from tests.harness.processes import wait_for
from tournaments.models import Event, Installation, Tournament
from tournaments.services.tournaments import edit_tournament
from tournaments.services.transactions import changing


@pytest.fixture
def stage(event):
    return rotation_in_play(event, 6)


@pytest.fixture
def standings(stage):
    return reverse("hall:standings", args=[stage.event_id])


@pytest.fixture
def signed_in(organiser_client):
    name = settings.SESSION_COOKIE_NAME
    return {"Cookie": f"{name}={organiser_client.cookies[name].value}"}


def crowd(front, paths):
    """What each of many phones gets when they all ask at once."""

    async def phone(path):
        reader, writer = await asyncio.open_connection("127.0.0.1", front.port)
        writer.write(
            f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{front.port}\r\nConnection: close\r\n\r\n".encode()
        )
        answer = await reader.read()
        writer.close()
        return answer.split(b" ")[1], answer.partition(b"\r\n\r\n")[2]

    async def together():
        return await asyncio.gather(*(phone(path) for path in paths))

    # Playwright may hold this thread's event loop.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, together()).result()


def change_from_another_process(event, **fields):
    """A committed change of which this process gets no signal."""
    Event.objects.filter(pk=event.pk).update(revision=F("revision") + 1, **fields)
    Tournament.objects.filter(pk=event.tournament_id).update(revision=F("revision") + 1)


@pytest.mark.parametrize(("visible", "status"), [(True, 200), (False, 404)])
def test_a_published_draw_is_computed_once_for_a_crowd_and_nobody_gets_not_yet(front, event, visible, status):
    stage = drawn_rotation(event, 6)
    edit_tournament(event.tournament, ACTOR, published=visible)
    path = reverse("hall:pairings", args=[event.pk])
    early = front.http.get(path)
    assert (early.status_code, "Player 001" in early.text) == (status, False)
    front.reached.clear()

    publish_seats(stage, ACTOR)

    [(status, body)] = set(crowd(front, [path] * 400))
    assert status == b"200"
    assert b"Player 001" in body
    assert front.reached == [path]


def test_a_crowd_on_their_own_pages_shares_one_ranking_and_does_not_hold_up_a_result(
    front, event, organiser, monkeypatch
):
    stage = drawn_rotation(event, 20)
    edit_tournament(event.tournament, ACTOR, published=True)
    pages = [reverse("hall:entrant", args=[each.pk]) for each in event.entrants.all()]
    assert "no seat yet" in front.http.get(pages[0]).text
    publish_seats(stage, ACTOR)
    game, token = games_of(stage)[0], make_token(organiser, "Pad")
    ranked, saved = [], threading.Event()

    def ranking_slowly(stage, **options):
        # Every thread that the public has now waits for the result, which must not wait for them.
        ranked.append(stage.event.revision)
        assert saved.wait(20)
        return stage_standings(stage, **options)

    monkeypatch.setattr("hall.public.events.stage_standings", ranking_slowly)
    with ThreadPoolExecutor(1) as thread:
        answers = thread.submit(crowd, front, pages * 20)
        wait_for(lambda: ranked, "the first ranking")
        result = front.http.post(
            f"/api/v1/games/{game.pk}/reports/",
            json={"key": "amid-the-crowd", "points": [6, 2]},
            headers={"Authorization": f"Token {token}"},
        )
        assert (result.status_code, answers.done()) == (201, False)
        saved.set()

    assert {(status, b"Next" in body) for status, body in answers.result()} == {(b"200", True)}
    # Once for the draw, and at most once more for the result.
    assert len(ranked) == len(set(ranked)) <= 2


def test_an_unchanged_answer_is_compressed_or_not_sent_and_keeps_its_security_headers(
    front, standings, client
):
    first = front.http.get(standings)
    plain = front.http.get(standings, headers={"Accept-Encoding": "identity"})
    again = front.http.get(standings, headers={"If-None-Match": first.headers["ETag"]})

    assert first.headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in plain.headers
    assert (again.status_code, again.content) == (304, b"")
    assert front.reached == [standings]
    direct = client.get(standings)
    assert first.text == plain.text == direct.text
    for name in ("Content-Security-Policy", "X-Frame-Options", "X-Content-Type-Options", "ETag"):
        assert first.headers[name] == direct[name]
    assert client.get(standings, headers={"If-None-Match": direct["ETag"]}).status_code == 304


def test_a_writer_reads_its_own_write(front, stage, standings):
    tags = {front.http.get(standings).headers["ETag"]}
    for game in games_of(stage):
        report(game, (6, 2))
        tags.add(front.http.get(standings).headers["ETag"])
    assert len(tags) == 10


def test_live_pages_share_builds_during_a_burst_and_still_get_the_last_result(
    front, stage, standings, client
):
    def fetch():
        return front.http.get(standings, headers={"Twenties-Live": "1"}).headers["ETag"]

    began = time.monotonic()
    for _ in range(30):
        with changing(stage.event.tournament, ACTOR) as change:
            change.touch(stage.event)
        fetch()
    assert len(front.reached) <= 3 + 2 * (time.monotonic() - began)

    latest = client.get(standings)["ETag"]
    wait_for(lambda: fetch() == latest, "the last change", seconds=5)


def test_a_result_in_one_event_leaves_the_answers_of_another_alone(front, standings, tournament):
    other = rotation_in_play(build.event(tournament, name="Cues", first_table=65, last_table=70), 6)
    front.http.get(standings)
    report(games_of(other)[0], (6, 2))
    front.http.get(standings)
    assert front.reached == [standings]


def test_another_process_is_noticed_soon_and_at_once_by_a_browser_that_could_have_written(
    front, event, standings, signed_in
):
    for _ in range(2):
        front.http.get(standings)
    change_from_another_process(event, name="Renamed")
    assert "Renamed" in front.http.get(standings, headers=signed_in).text

    change_from_another_process(event, name="Named again")
    wait_for(lambda: "Named again" in front.http.get(standings).text, "the change", seconds=5)


def test_a_restore_renews_answers_although_the_revision_is_the_same(front, standings):
    before = front.http.get(standings).headers["ETag"]
    Installation.objects.update(epoch=uuid.uuid4())
    wait_for(lambda: front.http.get(standings).headers["ETag"] != before, "a new tag", seconds=5)


def test_an_organisers_preview_is_never_shared(front, event, standings, signed_in):
    assert front.http.get(standings).status_code == 200
    edit_tournament(event.tournament, ACTOR, published=False)

    assert "Player 001" in front.http.get(standings, headers=signed_in).text
    assert front.http.get(standings).status_code == 404


def test_a_kept_answer_is_not_given_to_an_unknown_host(front, standings):
    assert front.http.get(standings).status_code == 200
    assert front.http.get(standings, headers={"Host": "elsewhere.example"}).status_code == 400


def test_the_shelf_forgets_what_was_wanted_longest_ago(start_front, standings):
    front = start_front(room=40 * KB)
    for query in ["a", "b", "a", "c", "a", "d", "a"]:
        front.http.get(f"{standings}?{query}")
    assert len(front.reached) == 4
    front.http.get(f"{standings}?b")
    assert len(front.reached) == 5


def test_static_files_are_compressed_and_kept_for_good_under_their_version(front, standings):
    address = re.search(r'href="([^"]*twenties\.css)"', front.http.get(standings).text)[1]
    versioned = front.http.get(address)
    assert versioned.headers["Content-Encoding"] == "gzip"
    assert "immutable" in versioned.headers["Cache-Control"]
    for earlier in ("/static/css/twenties.css?v=1", "/static/v-0123456789/css/twenties.css"):
        answer = front.http.get(earlier)
        assert (answer.text, answer.headers["Cache-Control"]) == (versioned.text, "no-cache")
    assert front.http.get(address.replace("twenties", "missing")).status_code == 404
