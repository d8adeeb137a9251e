"""Match rules in a real knockout: the API, the desk, phones, a game's page, brackets, paper and exports."""

import csv
import io
import re

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from hall.phones.links import card_paths
from play.changes.services.withdrawals import reinstate, withdraw
from scoring.engine.match_rules import MatchRule
from scoring.engine.scores import Score
from scoring.errors import Impossible
from scoring.models import Dispute, Result
from scoring.services.rulings import clear_result, record_forfeit
from tests.api.clients import api_client
from tests.builders.build import ACTOR
from tests.builders.scores import correct, report
from tests.harness.chromium import accessibility_faults, screenshot
from tests.scoring.matches import EXAMPLES, QUINTE, SHOOTOUT, knockout
from tournaments.models import Event, Game, Match


def game(number):
    return Game.objects.get(number=number)


def play(*totals):
    for number, points in enumerate(totals, 1):
        report(game(number), points)


def standing():
    """How many games are in the schedule, and the winner's number."""
    return Game.objects.count(), Match.objects.values_list("winner__number", flat=True).get()


@pytest.mark.parametrize("example", EXAMPLES.values(), ids=EXAMPLES)
def test_a_worked_example_is_played_through_the_api(organiser, event, example):
    knockout(event, example.rule)
    api = api_client(organiser)
    for points, totals in zip(example.games, example.totals, strict=True):
        pending = api.every(f"events/{event.pk}/games/?status=pending")[0]
        assert MatchRule.from_json(pending["rule"]) == example.rule
        address = f"games/{pending['id']}/reports/"
        rounds = [{"points": [int(each), 2 - int(each)]} for each in points]
        for wrong in (rounds[:-1], [*rounds, {"points": [2, 0]}]):
            assert api.post(address, {"key": "wrong", "rounds": wrong}).status_code == 400
        is_last = points is example.games[-1]
        shootout = "b" if is_last and totals[0] == totals[1] and example.winner else ""
        stored = api.ok("post", address, {"key": "right", "rounds": rounds, "shootout": shootout})["game"]
        assert (tuple(stored["points"]), stored["shootout"]) == (totals, shootout)
    assert standing() == (len(example.games), example.winner + 1)


def test_corrections_clearings_and_withdrawals_carry_through_a_quinte_match(event):
    knockout(event, QUINTE)
    play((5, 1), (4, 4))
    with pytest.raises(Impossible, match="would have been over before 6–2"):
        report(game(3), (6, 2))
    correct(game(1), (4, 4))
    with pytest.raises(Impossible, match="not decided at 4–0"):
        report(game(3), (4, 0))
    report(game(3), (4, 4))
    assert standing() == (4, None)

    leaver = game(1).side_a
    withdraw(leaver, ACTOR)
    assert standing() == (3, 2)
    reinstate(leaver, ACTOR)
    report(game(4), (3, 1))
    assert standing() == (4, 1)

    correct(game(2), (0, 6))
    assert standing() == (3, 2)
    clear_result(game(2), ACTOR, reason="Wrong match")
    assert standing()[1] is None
    record_forfeit(game(2), ACTOR, by=[game(2).side_b])
    assert standing() == (3, 1)


def test_a_shootout_is_entered_and_corrected_on_the_games_page(visit, organiser, event):
    knockout(event, SHOOTOUT)
    page = visit(reverse("play:game", args=[game(1).pk]), user=organiser)
    for side in ("1", "2"):
        page.get_by_label(re.compile(f"Total: points, .*00{side}")).fill("4")
    page.get_by_role("button", name="Save the result").click()
    expect(page.get_by_text("Level at 4–4: say who won the shootout.")).to_be_visible()
    page.get_by_label("who won the shootout").select_option("b")
    screenshot(page, "game-shootout")
    page.get_by_role("button", name="Save the result").click()
    expect(page.get_by_text("Player 002 #2 won the shootout")).to_be_visible()
    page.get_by_text("Correct the result").click()
    page.get_by_label("who won the shootout").select_option("a")
    page.get_by_label("Reason for the correction").fill("Sides swapped")
    page.get_by_role("button", name="Save the correction").click()
    expect(page.get_by_text("corrected who won the shootout")).to_be_visible()
    assert standing() == (1, 1)


def test_side_b_reports_from_a_phone_under_the_rules_as_they_fall_for_them(event):
    Event.objects.update(player_reports="one")
    knockout(event, QUINTE)
    play((1, 5), (4, 4))
    player, phone = game(3).side_b, Client()
    phone.get(card_paths([player])[player.pk])

    def send(points, against):
        figures = {"points": points, "points_against": against, "twenties": 1, "twenties_against": 0}
        return phone.post(reverse("hall:own_report", args=[player.pk, game(3).pk]), figures)

    assert all(text in send(0, 4).text for text in ("not decided at 0–4", "Quinte Convention"))
    send(4, 0)
    assert standing() == (3, 2)


def test_a_match_card_is_keyed_whole_at_the_desk(visit, organiser, event):
    knockout(event, QUINTE)
    page = visit(reverse("play:desk", args=[event.pk]), user=organiser)
    expect(page.locator("#open")).to_be_enabled()
    # The lower seed's figures come first, since theirs is the number that is typed.
    page.keyboard.type("2\n" + "5\n7\n3\n4\n" + "4\n2\n4\n2\n" + "2\n1\n6\n8\n" + "8\n9\n8\n9\n\n")
    expect(page.locator("#problems")).to_contain_text("Level at 8–8: say who won the shootout.")
    screenshot(page, "desk-match")
    assert accessibility_faults(page) == []
    page.get_by_label("shootout’s winner").fill("2")
    page.keyboard.press("+")
    expect(page.locator("#answer")).to_contain_text("Saved 4 games")
    assert standing() == (4, 2)
    assert game(1).result.score == Score((3, 5), (4, 7))


@pytest.fixture
def send_card(organiser_client, event):
    def send_card(*games, **fields):
        match = Match.objects.get()
        data = {"token": "card", "entrant": match.side_a_id, "match": match.pk, **fields}
        for row, (points, against) in zip(Game.with_retired.order_by("number"), games, strict=False):
            data |= {f"{row.pk.hex}-points": points, f"{row.pk.hex}-against": against}
        return organiser_client.post(reverse("play:send_card", args=[match.pool.stage_id]), data)

    return send_card


def test_a_game_on_the_card_that_the_match_did_not_need_stops_the_typist(event, send_card):
    knockout(event, MatchRule(5, 3))
    (doubt,) = send_card((6, 0), (6, 2), (0, 6)).context["doubts"]
    assert "game 3 is not played" in doubt.message
    assert not Result.objects.exists()
    for _lost_reply in range(2):
        assert send_card((6, 0), (2, 6), (0, 6)).context["receipt"]
    assert standing() == (3, 2)


def test_a_match_card_that_differs_from_the_pad_is_a_dispute(event, send_card):
    knockout(event, MatchRule(5, 3))
    play((6, 0))
    doubts = [each.message for each in send_card((0, 6), (6, 2), (6, 4)).context["doubts"]]
    assert send_card((0, 6), (6, 2), (6, 4), seen=doubts).context["receipt"].stored == 2
    assert (len(doubts), Dispute.objects.count(), standing()) == (2, 1, (2, 1))


def test_a_traditional_bracket_gives_the_events_target(client, event):
    Event.objects.update(rule_set="traditional")
    knockout(event, MatchRule(5, 3))
    assert "Best of 3 races to 100" in client.get(reverse("hall:bracket", args=[event.pk])).text


def test_brackets_and_exports_say_who_won_a_shootout(organiser_client, event):
    stage = knockout(event, SHOOTOUT)
    report(game(1), Score((4, 4), (1, 2), shootout="b"))

    def export(name):
        return organiser_client.get(reverse("exchange:export", args=[event.pk, "public", *name.split(".")]))

    def rows(name):
        return list(csv.DictReader(io.StringIO(export(name).content.decode("utf-8-sig"))))

    addresses = reverse("hall:bracket", args=[event.pk]), reverse("hall:print_bracket", args=[stage.pk])
    for page in (*map(organiser_client.get, addresses), export("page.html")):
        assert re.findall(r">(4\*?)</", page.text) == ["4", "4*"]
        assert "* Won the shootout" in page.text
    (row,) = rows("games.csv")
    assert (row["Match rule"], row["Shootout"]) == ("4 rounds and a shootout if level", "B")
    assert {each["Player"] for each in rows("matches.csv") if each["Comment"]} == {"Player 002"}
    (noted,) = (each["match"] for each in export("cmn.json").json()["matches"])
    assert (noted["winner"], noted["gameFormat"]) == (1, {"type": "fixed", "count": 4})


@pytest.mark.parametrize(
    ("rule", "games", "rounds", "note"),
    [
        (QUINTE, 5, 4, "After four level pairs comes a shootout."),
        (SHOOTOUT, 1, 4, "A level game goes to a shootout"),
        (MatchRule(rounds=4, best_of=3), 3, 6, "A level game goes on"),
        (MatchRule(9, wimbledon=True), 1, 16, "Once both sides have 8"),
    ],
)
def test_a_match_card_has_room_for_its_rule_and_states_it(visit, organiser, event, rule, games, rounds, note):
    stage = knockout(event, rule)
    page = visit(reverse("hall:print_cards", args=[stage.pk]), user=organiser)
    card = page.locator(".match-card")
    expect(card.locator("footer")).to_contain_text(note)
    expect(card.locator("tbody")).to_have_count(games)
    expect(card.locator("thead tr").first).to_contain_text(f"{rounds}")
    screenshot(page, f"match-card-{games}-{rounds}")
    assert card.evaluate(
        "card => card.scrollHeight <= card.clientHeight && card.scrollWidth <= card.clientWidth"
    )
