"""Filling the place of a qualifier who goes home."""

from dataclasses import replace

import pytest
from django.urls import reverse

from play.advancing.services.qualifying import Choices
from play.advancing.services.replacements import move_everyone_up, replace_qualifier
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.changes.services.listing import changes_made
from play.changes.services.tables import stay_at_table
from play.corrections.effects import corrections_waiting
from play.schedules.brackets import stage_brackets
from play.schedules.swiss import pair_next_game
from seeding.formats.engine.formats import Fill, Intake, Kind, StagePlan, Take
from tests.builders.build import ACTOR
from tests.builders.scores import report
from tests.builders.stages import (
    TOP_FOUR,
    entrant,
    falling,
    game_of,
    line_up,
    preliminary,
)
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game

A_AND_B = replace(TOP_FOUR, intake=Intake(Take.OVERALL, 6), fill=Fill.BLOCKS)


def test_qualifiers_who_go_home_before_or_after_the_draw_are_replaced_in_their_own_seats(event):
    _, pools = preliminary(event, falling(8), TOP_FOUR)
    event.entrants.filter(number=5).update(status=Entrant.Status.WITHDRAWN)
    draw_stage(pools, ACTOR, Choices(1, gone=frozenset({1})))
    assert line_up(pools) == [[6, 3], [2, 4]]

    report(game_of(pools, 3), (6, 2))
    assert replace_qualifier(pools, entrant(pools, 2), ACTOR).number == 7
    assert line_up(pools) == [[6, 3], [7, 4]]
    assert game_of(pools, 3).result.points_a == 6
    assert corrections_waiting(event) == []
    with pytest.raises(Refusal, match="already played"):
        replace_qualifier(pools, entrant(pools, 3), ACTOR)


@pytest.mark.parametrize(("plan", "pools"), [(A_AND_B, [[1, 3, 4], [5, 6, 7]]), (TOP_FOUR, [[1, 3], [5, 4]])])
def test_a_reserve_takes_an_empty_seat_unless_that_would_pass_a_whole_class(event, plan, pools):
    _, stage = preliminary(event, falling(8), plan)
    event.entrants.filter(number=2).update(status=Entrant.Status.WITHDRAWN)
    draw_stage(stage, ACTOR)
    assert line_up(stage) == pools


@pytest.mark.parametrize(
    ("close_ranks", "pools"), [(True, [[1, 3, 4], [5, 6, 7]]), (False, [[1, 7, 3], [4, 5, 6]])]
)
def test_a_draw_that_is_undone_and_made_again_remembers_who_has_gone_and_how(event, close_ranks, pools):
    _, stage = preliminary(event, falling(8), A_AND_B)
    draw_stage(stage, ACTOR, Choices(1, frozenset({2}), close_ranks))
    undo_draw(stage, ACTOR)
    draw_stage(stage, ACTOR)
    assert line_up(stage) == pools


def test_the_preview_says_who_would_go_where_by_each_way_of_filling_a_place(organiser_client, event):
    _, stage = preliminary(event, falling(8), A_AND_B)
    page = organiser_client.get(reverse("play:advance", args=[stage.pk]), {"seed": 1, "gone": 2})
    fourth, seventh = entrant(stage, 4), entrant(stage, 7)
    assert page.context["ways"] == {
        False: {"pool A": [seventh]},
        True: {"pool A": [fourth], "pool B": [seventh]},
    }


def test_after_the_draw_one_moves_up_a_class_and_the_others_keep_their_games(organiser_client, event):
    _, stage = preliminary(event, falling(8), A_AND_B)
    draw_stage(stage, ACTOR)
    games = Game.objects.without_byes().filter(pool__stage=stage)
    others = set(games.exclude(side_a__number__in=[2, 4]).exclude(side_b__number__in=[2, 4]))
    address = reverse("play:replace_qualifier", args=[stage.pk, 2])
    assert "Move them up" in organiser_client.get(address).text
    organiser_client.post(address, {"move_up": ""})
    assert (line_up(stage), corrections_waiting(event)) == ([[1, 4, 3], [7, 5, 6]], [])
    assert others < set(games.all())

    report(Game.objects.without_byes().filter(pool__stage=stage, pool__name="B").first(), (6, 2))
    with pytest.raises(Refusal, match="before any score is in"):
        move_everyone_up(stage, entrant(stage, 1), ACTOR)


@pytest.mark.parametrize("kind", [Kind.POOLS, Kind.SWISS])
def test_a_replacement_takes_over_the_games_and_the_others_keep_theirs(event, kind):
    top_six = StagePlan("Top 6", kind, Intake(Take.OVERALL, 6), games=3)
    first, second = preliminary(event, falling(8), top_six)
    draw_stage(second, ACTOR, Choices(seed=1))
    leaver = entrant(first, 6)
    stay_at_table(entrant(first, 3), ACTOR)
    if kind == Kind.SWISS:
        pair_next_game(second, ACTOR, anyway=True)
    games = Game.objects.filter(pool__stage=second)
    theirs = sorted(games.of(leaver).values_list("number", "table"))
    others = set(games) - set(games.of(leaver))
    for game in others:
        report(game, (6, 2))

    heir = replace_qualifier(second, leaver, ACTOR)
    assert set(games.filter(result__finished=True)) == others
    assert sorted(games.of(heir).values_list("number", "table")) == theirs


def test_with_nobody_in_reserve_those_below_move_up_and_that_can_be_undone(organiser_client, event):
    _, pools = preliminary(event, falling(8), replace(A_AND_B, intake=Intake(Take.OVERALL, 8)))
    draw_stage(pools, ACTOR)
    address = reverse("play:replace_qualifier", args=[pools.pk, 2])
    page = organiser_client.get(address).text
    assert ("Move them up" in page, "Replace them" in page) == (True, False)

    organiser_client.post(address, {"move_up": ""})
    assert list(map(sorted, line_up(pools))) == [[1, 3, 4, 5], [6, 7, 8]]

    (made,) = changes_made(event)
    organiser_client.post(made.address, {"fact": made.fact})
    assert line_up(pools) == [[1, 2, 3, 4], [5, 6, 7, 8]]


def test_a_reserve_takes_the_top_seeds_line_but_not_their_seed_or_their_choice_of_hammer(event):
    _, knockout = preliminary(event, falling(6), StagePlan("Top 4", Kind.KNOCKOUT, Intake(Take.OVERALL, 4)))
    draw_stage(knockout, ACTOR)
    heir = replace_qualifier(knockout, entrant(knockout, 1), ACTOR)
    game = game_of(knockout, heir.number)
    assert (game.side_a.number, game.side_b.number) == (4, 5)
    assert [line.seed for line in stage_brackets(knockout)[0].matches[0].lines] == [4, 3]
