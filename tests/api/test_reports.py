import pytest

from scoring.models import Report
from scoring.services.rulings import lock_stage
from tests.api.clients import api_client
from tests.builders.build import ACTOR
from tournaments.models import Game

ROUNDS = [{"points": points, "twenties": [3, 1]} for points in ([2, 0], [2, 0], [1, 1], [0, 2])]


@pytest.fixture
def send(api, game):
    def send(key="one", client=api, **body):
        return client.post(f"games/{game.pk}/reports/", {"key": key, **(body or {"rounds": ROUNDS})})

    return send


def test_a_report_becomes_the_result_that_the_public_reads(send, public, game):
    assert send().status_code == 201
    shown = public.ok("get", f"games/{game.pk}/")
    assert (shown["status"], shown["points"], shown["twenties"]) == ("final", [5, 3], [12, 4])
    assert shown["rounds"] == [{**each, "played": True} for each in ROUNDS]
    assert shown["winner"] == game.side_a_id


def test_the_same_key_and_body_again_store_nothing(send):
    first, second = send(), send()
    assert (second.status_code, second.json()["id"]) == (200, first.json()["id"])
    assert Report.objects.count() == 1


def test_the_same_key_with_another_body_is_refused(send):
    send()
    response = send(points=[8, 0])
    assert (response.status_code, response.json()["code"]) == (422, "key_reused")
    assert Report.objects.count() == 1


def test_totals_that_agree_with_the_result_are_stored_too(send):
    send()
    response = send("two", points=[5, 3], twenties=[12, 4])
    assert (response.status_code, response.json()["outcome"]) == (201, "agreed")


@pytest.mark.parametrize("other", [{"points": [3, 5]}, {"points": [5, 3], "twenties": [11, 4]}])
def test_a_report_that_differs_is_kept_as_a_dispute_while_the_result_stands(send, other):
    send()
    first, again = send("two", **other), send("two", **other)
    assert (first.status_code, again.status_code, first.json()["code"]) == (409, 409, "disputed")
    game = again.json()["report"]["game"]
    assert (game["status"], game["points"], game["twenties"]) == ("disputed", [5, 3], [12, 4])
    assert Report.objects.count() == 2


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"rounds": [{"points": [2, 2]}, *ROUNDS[1:]]}, "ound 1"),
        ({"rounds": [*ROUNDS[1:], {"points": [2, 0], "twenties": [9, 0]}]}, "8 discs"),
        ({"points": [5]}, "two whole numbers"),
        ({"finished": True}, "Give the rounds"),
    ],
)
def test_an_impossible_score_is_refused_with_its_cause(send, body, cause):
    response = send(**body)
    assert (response.status_code, response.json()["code"]) == (400, "impossible")
    assert cause in response.json()["detail"]
    assert not Report.objects.exists()


def test_a_game_in_play_is_live_until_its_whole_score_comes(send):
    assert send(rounds=ROUNDS[:2], finished=False).json()["game"]["status"] == "live"
    assert send("two").json()["game"]["status"] == "final"


def test_a_correction_needs_a_reason_and_the_right_to_correct(send, api, organiser, game):
    correction = {"points": [3, 5], "replaces": send().json()["id"]}
    assert list(send("two", **correction).json()["fields"]) == ["reason"]
    correction["reason"] = "Sides swapped"
    assert send("two", api_client(organiser, role="scorekeeper"), **correction).status_code == 403
    assert send("two", **correction).json()["game"]["points"] == [3, 5]
    assert [each["kind"] for each in api.every(f"games/{game.pk}/reports/")] == ["entry", "correction"]


def test_a_report_for_a_retired_game_is_told_that_the_pairings_changed(send, game):
    Game.objects.filter(pk=game.pk).update(retired=True)
    response = send()
    assert (response.status_code, response.json()["code"]) == (410, "retired")
    assert "pairings have changed" in response.json()["detail"]


def test_a_locked_stage_takes_no_report_but_still_acknowledges_one_that_it_has(send, stage):
    send()
    lock_stage(stage, ACTOR)
    assert (send().status_code, send("two").status_code) == (200, 423)


def test_pending_games_leave_out_byes_and_games_with_a_result(send, public, event, game):
    send()
    pending = public.every(f"events/{event.pk}/games/?status=pending&limit=5")
    assert len({each["id"] for each in pending} - {str(game.pk)}) == len(pending) == 11
    assert len(public.every(f"events/{event.pk}/games/?status=bye")) == 3


def test_standings_are_unchanged_until_a_result_comes(send, public, event, game):
    path = f"events/{event.pk}/standings/"
    before = public.get(path)
    assert public.get(path, HTTP_IF_NONE_MATCH=before["ETag"]).status_code == 304
    send()
    after = public.get(path, HTTP_IF_NONE_MATCH=before["ETag"]).json()
    assert after["revision"] > before.json()["revision"]
    leader = after["stages"][0]["pools"][0]["standings"][0]
    expected = {"rank": 1, "name": game.side_a.name, "games": 1, "points": 5, "twenties": 12}
    assert expected.items() <= leader.items()
