"""Corrections to an event that is finished."""

from random import Random

import pytest
from django.urls import reverse

from play.placings.results import event_results
from play.rehearsal.autoplay import play_event
from scoring.services.rulings import clear_result
from seeding.formats.services.stages import apply_format
from seeding.models import EventRecord
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.scores import report
from tests.builders.stages import KNOCKOUT
from tournaments.models import Game


@pytest.fixture
def final(event):
    build.entrants(event, 2)
    apply_format(event, (KNOCKOUT,), ACTOR)
    play_event(event, ACTOR, Random(1))
    return Game.objects.get()


def champion(event):
    results = event_results(event)
    return results.placings[0].entrant.pk if results.final else None


def test_an_event_is_final_only_while_its_final_is_decided(event, final):
    score, winner = final.result.score, final.result.winner_id
    clear_result(final, ACTOR, reason="Wrong card")
    assert (champion(event), EventRecord.objects.exists()) == (None, False)
    report(final, score)
    assert (champion(event), EventRecord.objects.exists()) == (winner, True)


def test_a_games_page_says_first_that_the_placings_would_change(organiser_client, event, final):
    winner, (a, b) = final.result.winner_id, final.result.score.points
    typed = {"token": "t", "replaces": final.result.report_id, "reason": "Misread"}
    typed |= {"points_a_total": b, "points_b_total": a, "twenties_a_total": 0, "twenties_b_total": 0}
    answer = organiser_client.post(reverse("play:game", args=[final.pk]), typed)
    assert "would change the final placings, and any season table" in answer.text
    assert champion(event) == winner


def test_from_a_pad_such_a_correction_waits_as_a_dispute(organiser_client, event, final):
    winner, (a, b) = final.result.winner_id, final.result.score.points
    body = {"game": final.pk, "key": "k", "replaces": final.result.report.key, "reason": "Misread"}
    address = reverse("play:pad_report", args=[event.tournament_id])
    answer = organiser_client.post(address, {**body, "score": {"points": [b, a]}}, "application/json")
    assert (answer.json()["outcome"], champion(event)) == ("disputed", winner)
