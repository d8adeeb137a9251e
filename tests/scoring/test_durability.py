"""Reports sent to a real server by several tablets at once."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from django.urls import reverse

from scoring.models import Report, Result
from scoring.services.devices import add_device
from tests import build

TABLETS, GAMES_EACH = 8, 3


def test_each_acknowledged_report_is_kept_once_though_sent_twice_and_the_server_is_killed(serve, event):
    tables, tournament = TABLETS * GAMES_EACH, event.tournament
    field = build.entrants(event, 2 * tables)
    pool = build.pool_in_play(event, field, [(1, n + 1, *field[2 * n : 2 * n + 2]) for n in range(tables)])
    games = [str(game.pk) for game in pool.games.all()]
    device = add_device(tournament, build.ACTOR, name="Tablet", first_table=1, last_table=tables)
    server, acknowledged, midway = serve(), set(), threading.Event()

    def send(tablet, game, csrf):
        body = {"game": game, "key": game, "score": {"points": [6, 2]}}
        address = reverse("scoring:pad_report", args=[tournament.pk])
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            with suppress(httpx.TransportError):
                return tablet.post(address, json=body, headers={"X-CSRFToken": csrf}).json()["outcome"]
            time.sleep(0.2)
        return "never answered"

    def keep_score(own_games):
        outcomes = []
        with server.client(cookies={f"pad-{tournament.pk}": device.token}) as tablet:
            csrf = tablet.get(reverse("scoring:pad_games", args=[tournament.pk])).json()["csrf"]
            all_joined.wait(30)
            for game in own_games:
                outcomes += [send(tablet, game, csrf), send(tablet, game, csrf)]
                acknowledged.add(game)
                midway.set()
        return outcomes

    all_joined = threading.Barrier(TABLETS)
    with ThreadPoolExecutor(TABLETS) as tablets:
        work = tablets.map(keep_score, [games[n::TABLETS] for n in range(TABLETS)])
        assert midway.wait(30)
        server.kill()
        before_the_kill = set(acknowledged)
        assert before_the_kill <= set(Report.objects.values_list("key", flat=True))
        server.start()
        outcomes = [outcome for each in work for outcome in each]

    assert len(before_the_kill) < tables
    assert outcomes == ["accepted"] * 2 * tables
    assert (Report.objects.count(), Result.objects.count()) == (tables, tables)
