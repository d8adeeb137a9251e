"""A knockout match that both sides forfeit or leave, as the hall shows it."""

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from hall.models import Screen
from hall.screens.playlist import slides_of
from play.advancing.services.finishing import finish_event
from play.changes.services.withdrawals import withdraw
from scoring.services.rulings import record_forfeit
from seeding.formats.engine.formats import Kind, StagePlan
from tests.builders.build import ACTOR
from tests.builders.pools import drawn, games_in
from tests.builders.scores import report
from tests.harness.chromium import screenshot

KNOCKOUT = StagePlan("Playoff", Kind.KNOCKOUT)


def both_forfeit(game):
    record_forfeit(game, ACTOR, by=[game.side_a, game.side_b])


def both_leave(game):
    for side in (game.side_a, game.side_b):
        withdraw(side, ACTOR)


@pytest.fixture
def text(organiser_client):
    def text(route, subject):
        html = organiser_client.get(reverse(f"hall:{route}", args=[subject.pk])).text
        return " ".join(strip_tags(html.replace("><", "> <")).split())

    return text


@pytest.mark.parametrize("give_up", [both_forfeit, both_leave])
def test_a_void_semifinal_gives_the_other_finalist_a_walkover(text, client, event, give_up):
    stage, _entrants = drawn(event, 4, KNOCKOUT)
    void, played = games_in(stage).order_by("match")
    give_up(void)

    for shown in (text("bracket", event), text("print_bracket", stage)):
        assert "Semifinal 1 No winner" in shown
        assert "Final Nobody Winner of Semifinal 2" in shown
    cards = text("print_cards", stage)
    assert "1 card" in cards
    assert "Semifinal 2" in cards
    own = "Semifinal 1 has no winner" if give_up is both_forfeit else "No longer playing"
    assert own in text("entrant", void.side_a)
    [bracket] = client.get(reverse("api:brackets", args=[stage.pk])).json()["results"]
    assert [each["void"] for each in bracket["matches"]] == [True, False, False]

    report(played, (10, 2))
    assert "Final: you won." in text("entrant", played.side_a)
    assert "That was your last match: Semifinal 2." in text("entrant", played.side_b)
    assert "Final Walkover Nobody" in text("bracket", event)
    finish_event(event, ACTOR)
    assert "Champion" in text("entrant", played.side_a)
    assert "no winner" not in text("results", event)


def test_a_void_final_has_no_champion(text, visit, organiser, event, tournament):
    stage, _entrants = drawn(event, 4, KNOCKOUT)
    for game in games_in(stage):
        report(game, (10, 2))
    final = games_in(stage).get(match__key="final")
    both_forfeit(final)
    finish_event(event, ACTOR)

    for route in ("bracket", "results", "print_results"):
        assert "The final has no winner" in text(route, event)
    assert "Won by" not in text("public_tournament", tournament)
    assert "=1st of 4" in text("entrant", final.side_a)

    screen = Screen.objects.create(tournament=tournament, panels=["podium"])
    page = visit(reverse("hall:tv", args=[screen.pk]), "projector")
    assert page.get_by_text("The final has no winner").is_visible()
    screenshot(page, "void-podium")


def test_a_screens_bracket_moves_on_past_a_void_match(event, tournament):
    stage, _entrants = drawn(event, 16, KNOCKOUT)
    void, *others = games_in(stage)
    both_forfeit(void)
    for game in others:
        report(game, (10, 2))

    [slide] = slides_of(Screen.objects.create(tournament=tournament, panels=["bracket"]))
    assert slide.content.columns[0].heading == "Quarterfinals"


def test_a_pool_game_that_both_forfeit_is_no_draw_in_the_cross_table(client, event):
    stage, _entrants = drawn(event, 4)
    both_forfeit(games_in(stage).first())
    html = client.get(reverse("hall:cross_table", args=[event.pk])).text
    assert (html.count('class="lost"'), html.count('class="drawn"')) == (2, 0)
