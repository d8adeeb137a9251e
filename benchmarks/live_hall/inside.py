"""What runs in a process with the measured installation's settings, and so has its database."""

import time
from random import Random
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from scoring.engine.scores import Round, Score
from scoring.models import Report, Result
from scoring.services.standings import stage_standings
from tests.builders import build, rotations
from tournaments.models import Game, Pool, Stage

GAMES_PLAYED = 5


def _score(random: Random) -> Score:
    points = [random.choice([(2, 0), (2, 0), (1, 1), (0, 2), (0, 2)]) for _ in range(4)]
    return Score.of_rounds(Round(each, (random.randint(0, 4), random.randint(0, 4))) for each in points)


def _store(games: list[Game], random: Random) -> None:
    """In bulk, because thousands of single reports would take longer than the benchmark itself."""
    scores = [_score(random) for _ in games]
    reports = Report.objects.bulk_create(
        Report(game=game, key="earlier", outcome=Report.Outcome.ACCEPTED, data=score.as_json())
        for game, score in zip(games, scores, strict=True)
    )
    Result.objects.bulk_create(
        Result.of(report.game, report.pk, score, score.points)
        for report, score in zip(reports, scores, strict=True)
    )


def _event_in_play(organiser: User, entrants: int, random: Random) -> dict[str, Any]:
    tournament = build.tournament(organiser)
    stage = rotations.published(tournament, entrants, method="random", last_table=entrants // 2)
    event = stage.event
    games = list(Game.objects.filter(pool__stage=stage))
    _store([game for game in games if game.number <= GAMES_PLAYED], random)
    event.refresh_from_db()
    return {
        "key": f"event-{event.pk}",
        "revision": event.revision,
        "standings": reverse("hall:standings", args=[event.pk]),
        "api": f"/api/v1/events/{event.pk}/standings/",
        "pairings": reverse("hall:pairings", args=[event.pk]),
        "entrants": [reverse("hall:entrant", args=[entrant.pk]) for entrant in event.entrants.all()],
        "pad": reverse("play:pad_report", args=[tournament.pk]),
        "reports": [
            {"game": str(game.pk), "key": "benchmark", "score": _score(random).as_json()}
            for game in games
            if game.number > GAMES_PLAYED
        ],
    }


def fill(events: int, entrants: int) -> dict[str, Any]:
    """Add events in play, and return what the clients need."""
    organiser, client, random = build.user(), Client(), Random(1)
    client.force_login(organiser)
    session = client.cookies[settings.SESSION_COOKIE_NAME]
    filled = [_event_in_play(organiser, entrants, random) for _ in range(events)]
    return {"cookie": f"{session.key}={session.value}", "events": filled}


def time_standings(times: int = 50) -> list[float]:
    Pool.objects.update(cuts=[16])
    stage, seconds = Stage.objects.select_related("event").get(position=1), []
    for _ in range(times):
        began = time.perf_counter()
        stage_standings(stage)
        seconds.append(time.perf_counter() - began)
    return seconds


def open_form(entrants: int, free_places: int) -> list[str]:
    """The sign-up form's address, and the name of its one event's tick box."""
    event = build.event(build.tournament(published=True), entries_open=True, capacity=entrants + free_places)
    build.entrants(event, entrants)
    return [reverse("tournaments:sign_up", args=[event.tournament_id]), f"new0-event{event.pk}"]
