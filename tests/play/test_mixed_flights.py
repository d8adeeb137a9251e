"""London 2017: flight A plays semifinals while flight B plays a round robin of four."""

from dataclasses import replace

import pytest
from django.urls import reverse

from hall.paper.blanks import outline_of
from hall.paper.printing import cards_of
from play.advancing.services.finishing import finish_event, preview_finish
from play.advancing.services.replacements import replace_qualifier
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.changes.services.early_finish import finish_after
from play.changes.services.withdrawals import reinstate, withdraw
from play.corrections.effects import bracket_effects
from play.now.stages import order_of_play
from play.placings.results import placings
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import Kind
from seeding.formats.services.stages import apply_format
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.real_formats import LONDON, play_to_form
from tests.builders.scores import correct, report
from tests.builders.stages import entrant, line_up
from tests.everywhere.pages import Page
from tournaments.errors import Refusal
from tournaments.models import Game

# The same day, said from flight B's side.
AS_POOLS = (LONDON[0], replace(LONDON[1], kind=Kind.POOLS, by_flight=({"kind": Kind.KNOCKOUT},)))


def after_the_afternoon(event, format=LONDON):
    """1 to 6 finished flight A in that order, and 7 to 12 flight B."""
    build.entrants(event, 12)
    afternoon, playoffs = apply_format(event, format, ACTOR)
    draw_stage(afternoon, ACTOR)
    play_to_form(afternoon)
    return playoffs


@pytest.fixture
def playoffs(event):
    stage = after_the_afternoon(event)
    draw_stage(stage, ACTOR)
    return stage


def games(stage, flight):
    return Game.objects.filter(pool__stage=stage, pool__name=flight).order_by("match", "number", "table")


def order(event):
    return [each.entrant.number for each in placings(event)]


@pytest.mark.parametrize("format", [LONDON, AS_POOLS])
def test_both_are_played_at_once_and_a_is_placed_before_b(event, format):
    playoffs = after_the_afternoon(event, format)
    blank = [(pool.plan.kind, pool.lines[0]) for pool in outline_of(playoffs).pools]
    assert blank == [("knockout", "Pool A, rank 1"), ("pools", "Pool B, rank 1")]
    draw_stage(playoffs, ACTOR)
    assert line_up(playoffs) == [[1, 2, 3, 4], [7, 8, 9, 10]]
    assert [{game.table for game in games(playoffs, flight)} for flight in "AB"] == [{1, 2}, {3, 4}]
    assert len(order_of_play(playoffs).calls) == 8
    assert [type(card).__name__ for card in cards_of(playoffs)] == ["MatchCard"] * 3 + ["Scorecard"] * 4

    report(games(playoffs, "B").of(entrant(playoffs, 7)).of(entrant(playoffs, 8)).get(), (4, 4))
    with pytest.raises(Refusal):
        report(games(playoffs, "A").first(), (4, 4))
    play_to_form(playoffs, upset=True)
    finish_event(event, ACTOR, share_places=True)
    assert order(event) == [4, 3, 1, 2, 5, 6, 10, 9, 7, 8, 11, 12]
    assert [pool.pool.name for pool in stage_standings(playoffs).pools] == ["B"]


def test_a_withdrawal_is_a_walkover_in_one_and_a_bye_in_the_other(event, playoffs):
    before = set(Game.objects.filter(pool__stage=playoffs).values_list("pk", "table"))
    for number in (1, 7):
        withdraw(entrant(playoffs, number), ACTOR)
    assert playoffs.pools.get(name="A").matches.get(key="semi-1").winner.number == 4
    assert games(playoffs, "B").without_byes().count() == 3
    for number in (1, 7):
        reinstate(entrant(playoffs, number), ACTOR)
    assert set(Game.objects.filter(pool__stage=playoffs).values_list("pk", "table")) == before


def test_each_flight_has_its_own_reserves(playoffs):
    assert [replace_qualifier(playoffs, entrant(playoffs, each), ACTOR).number for each in (1, 7)] == [5, 11]
    assert line_up(playoffs) == [[5, 2, 3, 4], [11, 8, 9, 10]]


def test_scores_in_both_outlast_an_undone_draw_and_a_correction_asks_about_the_bracket(event, playoffs):
    play_to_form(playoffs)
    undo_draw(playoffs, ACTOR)
    draw_stage(playoffs, ACTOR)
    assert (preview_finish(event).unsettled, order(event)) == ([], list(range(1, 13)))
    correct(games(playoffs, "A").first(), (0, 10))
    (effect,) = bracket_effects(playoffs)
    assert [change.name for change in effect.changes] == ["Final"]


def test_finishing_the_round_robin_early_leaves_the_bracket_whole(event):
    format = LONDON[0], replace(LONDON[1], final=replace(LONDON[1].final, best_of=3))
    playoffs = after_the_afternoon(event, format)
    draw_stage(playoffs, ACTOR)
    finish_after(playoffs, 1, ACTOR)
    play_to_form(playoffs)
    assert [games(playoffs, flight).count() for flight in "AB"] == [4, 2]


def test_a_flight_can_meet_twice(event):
    twice = replace(LONDON[1], kind=Kind.POOLS, by_flight=({}, {"twice": True}))
    playoffs = after_the_afternoon(event, (LONDON[0], twice))
    draw_stage(playoffs, ACTOR)
    play_to_form(playoffs)
    assert [pool.rows[0].games for pool in stage_standings(playoffs).pools] == [3, 6]
    assert sorted({card.games for card in cards_of(playoffs)}) == [3, 6]


def test_the_pages_show_both(organiser_client, event, playoffs):
    report(games(playoffs, "A").first(), (10, 0))
    report(games(playoffs, "B").first(), (6, 2))
    routes = ("hall:event", "hall:paper", "hall:pairings", "hall:standings", "play:control")
    pages = {}
    for start in (reverse(route, args=[event.pk]) for route in routes):
        for kind, link in Page(start, organiser_client.get(start).text).links:
            if kind == "href" and link.startswith(("/e/", "/manage/e/", "/manage/s/")) and link not in pages:
                pages[link] = organiser_client.get(link, follow=True)
    assert {link: page.status_code for link, page in pages.items() if page.status_code != 200} == {}

    def text(route, subject=event):
        return pages[reverse(route, args=[subject.pk])].text

    for route in ("hall:pairings", "play:control"):
        assert all(each in text(route) for each in ("Flight A", "Semifinal 2", "Player 010"))
    assert "Pool B" in text("hall:standings")
    assert "Player 001" not in text("hall:standings")
    assert "Semifinal" in text("hall:bracket")
    assert "Semifinal" in text("hall:print_bracket", playoffs)
    assert "Player 007" in text("hall:print_tallies", playoffs)
    assert "Player 001" not in text("hall:print_tallies", playoffs)


@pytest.mark.parametrize("name", ["matches.csv", "results.csv"])
def test_exports_hold_the_games_of_both(organiser_client, event, playoffs, name):
    play_to_form(playoffs)
    rows = organiser_client.get(reverse("exchange:export", args=[event.pk, "public", *name.split(".")])).text
    assert all(each in rows for each in ("Semifinals,A 1v4", "Playoffs,B"))
