"""Swapping and moving people in a published draw, and moving a game to another table."""

from dataclasses import replace
from itertools import combinations

import pytest
from django.urls import reverse

from play.advancing.services.stage_draws import draw_stage
from play.changes.services.by_hand import move_entrant, swap_entrants, undo_by_hand
from play.changes.services.game_moves import move_game, undo_game_move
from play.changes.services.late_entries import register_late
from play.changes.services.listing import changes_made
from play.changes.services.tables import close_table, stay_at_table
from play.changes.services.withdrawals import withdraw
from play.corrections.effects import draw_effect
from play.schedules.swiss import pair_next_game
from seeding.formats.engine.formats import Fill, Intake, Kind, StagePlan, Take
from seeding.formats.services.stages import apply_format
from tests.builders import build, scores
from tests.builders.build import ACTOR
from tests.builders.pools import ROUND_ROBIN, SWISS, drawn, games_in, play, schedule
from tests.builders.stages import KNOCKOUT, TOP_FOUR, entrant, falling, game_of, line_up, preliminary
from tournaments.errors import Refusal
from tournaments.models import Player


def pairs(stage, **conditions):
    games = games_in(stage).without_byes().filter(**conditions)
    return sorted(tuple(sorted((game.side_a.number, game.side_b.number))) for game in games)


def round_robins(*pools):
    return sorted(pair for pool in pools for pair in combinations(sorted(pool), 2))


def tables(stage, number=1):
    games = games_in(stage).without_byes().filter(number=number)
    return {min(game.side_a.number, game.side_b.number): (game.table, game.wave) for game in games}


def test_two_trade_pools_while_the_others_play_and_are_put_back(event):
    stage, e = drawn(event, 8, pools=2, fill=Fill.BLOCKS)
    played = games_in(stage).filter(number=1, pool__position=1).exclude(pk=game_of(stage, 4).pk).get()
    scores.report(played, (5, 3))
    before = schedule(stage)
    swap_entrants(stage, e[3], e[4], ACTOR)
    assert pairs(stage) == round_robins([1, 2, 3, 5], [4, 6, 7, 8])
    assert games_in(stage).get(result__isnull=False) == played
    with pytest.raises(Refusal, match="has a score already"):
        swap_entrants(stage, played.side_a, e[7], ACTOR)
    undo_by_hand(stage, ACTOR)
    assert schedule(stage) == before


def test_an_earlier_change_is_undone_and_the_later_ones_stand(event):
    stage, e = drawn(event, 8, pools=2, fill=Fill.BLOCKS)
    swap_entrants(stage, e[0], e[4], ACTOR)
    move_entrant(stage, e[1], ACTOR, pool=stage.pools.last())
    swap_entrants(stage, e[2], e[7], ACTOR)
    undo_by_hand(stage, ACTOR, fact=changes_made(event)[0].fact)
    assert pairs(stage) == round_robins([1, 4, 8], [2, 3, 5, 6, 7])
    assert [each.text for each in changes_made(event)] == [
        f"{e[1]} was moved to pool B",
        f"{e[2]} and {e[7]} were swapped",
    ]
    scores.report(games_in(stage).without_byes().of(e[7]).first(), (5, 3))
    with pytest.raises(Refusal, match="has a score"):
        undo_by_hand(stage, ACTOR)


def test_a_move_leaves_a_pool_that_is_under_way_alone(event):
    stage, e = drawn(event, 10, pools=3, fill=Fill.BLOCKS)
    a, b, c = stage.pools.all()
    scores.report(a.games.first(), (5, 3))
    before = set(a.games.values_list("pk", "table", "wave"))
    move_entrant(stage, e[4], ACTOR, pool=c)
    assert pairs(stage) == round_robins([1, 2, 3, 4], [6, 7], [5, 8, 9, 10])
    assert set(a.games.values_list("pk", "table", "wave")) == before
    assert not games_in(stage).filter(wave__gt=1).exists()
    with pytest.raises(Refusal, match="Play has begun in A"):
        move_entrant(stage, e[7], ACTOR, pool=a)
    with pytest.raises(Refusal, match="nobody to play"):
        move_entrant(stage, e[5], ACTOR, pool=c)
    assert b.seats.count() == 2


def test_a_latecomer_keeps_their_pool_through_a_move(event):
    stage, e = drawn(event, 7, pools=2, fill=Fill.BLOCKS)
    late = register_late(event, "Lee Tardy", ACTOR).entrant
    move_entrant(stage, e[3], ACTOR, pool=stage.pools.last())
    assert pairs(stage) == round_robins([1, 2, 3], [4, 5, 6, 7, 8])
    with pytest.raises(Refusal, match="joined late"):
        swap_entrants(stage, late, e[0], ACTOR)


def test_club_teams_still_skip_their_teammates_after_a_swap(event):
    e = build.entrants(event, 8)
    for club, members in (("Elm", e[:2] + e[4:5]), ("Oak", e[2:4] + e[5:6])):
        Player.objects.filter(entries__in=members).update(club=club)
    (stage,) = apply_format(
        event, (replace(ROUND_ROBIN, pools=2, fill=Fill.BLOCKS, clubs_apart=True),), ACTOR
    )
    draw_stage(stage, ACTOR)
    swap_entrants(stage, e[3], e[4], ACTOR)
    assert pairs(stage) == [(1, 3), (2, 3), (3, 5), (4, 7), (4, 8), (6, 7), (6, 8), (7, 8)]


def test_progressive_doubles_are_whole_again_after_a_move(event):
    stage, e = drawn(event, 9, StagePlan("Doubles", Kind.PARTNERS, pools=2, fill=Fill.BLOCKS))
    swap_entrants(stage, e[0], e[8], ACTOR)
    move_entrant(stage, e[4], ACTOR, pool=stage.pools.last())
    games = games_in(stage).without_byes()
    partners = [tuple(sorted(each.number for each in side)) for game in games for side in game.line_ups]
    assert sorted(partners) == round_robins([2, 3, 4, 9], [1, 5, 6, 7, 8])
    with pytest.raises(Refusal, match="needs 4 people"):
        move_entrant(stage, e[1], ACTOR, pool=stage.pools.last())


def test_seeds_are_swapped_and_moved(event):
    stage, e = drawn(event, 6, KNOCKOUT)
    swap_entrants(stage, e[1], e[2], ACTOR)
    assert pairs(stage) == [(2, 6), (4, 5)]
    move_entrant(stage, e[5], ACTOR, seed=1)
    assert (line_up(stage), pairs(stage)) == ([[6, 1, 3, 2, 4, 5]], [(2, 4), (3, 5)])


def test_nobody_is_swapped_into_a_walkover_that_play_has_passed(event):
    stage, e = drawn(event, 6, KNOCKOUT)
    withdraw(e[4], ACTOR)
    scores.report(game_of(stage, 1), "aaaaa")
    with pytest.raises(Refusal, match="has a score"):
        swap_entrants(stage, e[4], e[5], ACTOR)


def test_swiss_opponents_are_traded_in_the_latest_game_but_never_for_a_rematch(event):
    stage, e = drawn(event, 4, SWISS)
    swap_entrants(stage, e[1], e[2], ACTOR)
    assert pairs(stage) == [(1, 2), (3, 4)]
    for winner, loser in ((0, 1), (2, 3)):
        scores.beat(stage.pools.get(), e[winner], e[loser])
    pair_next_game(stage, ACTOR)
    assert (pairs(stage, number=2), changes_made(event)) == ([(1, 3), (2, 4)], [])
    with pytest.raises(Refusal, match="have met already, in game 1"):
        swap_entrants(stage, e[1], e[2], ACTOR)
    swap_entrants(stage, e[2], e[3], ACTOR)
    assert pairs(stage) == [(1, 2), (1, 4), (2, 3), (3, 4)]
    play(stage)
    pair_next_game(stage, ACTOR)
    assert pairs(stage, number=3) == [(1, 3), (2, 4)]


def test_a_swap_with_someone_who_left_turns_two_swiss_byes_into_a_game(event):
    stage, e = drawn(event, 5, SWISS)
    withdraw(e[2], ACTOR)
    swap_entrants(stage, e[2], e[4], ACTOR)
    assert (pairs(stage), games_in(stage).count()) == ([(1, 5), (2, 4)], 2)


def test_a_correction_asks_about_a_swap_only_if_it_changes_the_pools(event):
    pools = replace(TOP_FOUR, intake=Intake(Take.OVERALL, 4), fill=Fill.BLOCKS)
    first, second = preliminary(event, falling(6), pools)
    draw_stage(second, ACTOR)
    swap_entrants(second, entrant(second, 2), entrant(second, 3), ACTOR)
    scores.correct(game_of(first, 1), (4, 4), (29, 30))
    assert draw_effect(second) is None
    scores.correct(game_of(first, 5), (4, 4), (31, 0))
    assert [heir.number for _out, heir in draw_effect(second).swaps] == [5]


@pytest.mark.parametrize("plan", [SWISS, KNOCKOUT])
def test_two_games_trade_tables_and_trade_back(event, plan):
    stage, _ = drawn(event, 4, plan)
    assert tables(stage) == {1: (1, 1), 2: (2, 1)}
    close_table(event, 3, ACTOR)
    move_game(game_of(stage, 1), 2, ACTOR)
    assert tables(stage) == {1: (2, 1), 2: (1, 1)}
    undo_game_move(game_of(stage, 1), ACTOR)
    assert tables(stage) == {1: (1, 1), 2: (2, 1)}


@pytest.mark.parametrize("plan", [SWISS, KNOCKOUT])
def test_a_game_under_way_can_move_but_does_not_give_way(event, plan):
    stage, _ = drawn(event, 4, plan)
    scores.report(game_of(stage, 2), scores.rounds("a", finished=False))
    move_game(game_of(stage, 1), 2, ACTOR)
    assert tables(stage) == {1: (2, 2), 2: (2, 1)}
    move_game(game_of(stage, 2), 4, ACTOR)
    assert tables(stage)[2] == (4, 1)


def test_a_move_lapses_with_its_table_and_cannot_take_someone_from_theirs(event):
    stage, e = drawn(event, 4)
    game = game_of(stage, 1)
    move_game(game, 4, ACTOR)
    close_table(event, 4, ACTOR)
    assert tables(stage)[1] == (1, 1)
    stay_at_table(e[0], ACTOR)
    with pytest.raises(Refusal, match="stays at one table"):
        move_game(game, 3, ACTOR)


def test_the_pages_preview_make_list_and_undo_each_change(organiser_client, event):
    stage, e = drawn(event, 8, pools=2)
    before = schedule(stage)
    for route, sent in {
        "swap": {"entrant": e[0].pk, "other": e[1].pk},
        "move": {"entrant": e[2].pk, "pool": stage.pools.first().pk},
        "move_game": {"entrant": e[0].pk, "table": event.last_table},
    }.items():
        address = reverse(f"play:{route}", args=[event.pk])
        assert address in organiser_client.get(reverse("play:advance", args=[stage.pk])).text
        assert organiser_client.post(address, sent | {"preview": 1}).context["effect"]
        assert organiser_client.post(address, sent).status_code == 302
    assert len(changes_made(event)) == 3
    while made := changes_made(event):
        page = organiser_client.post(made[-1].address, {"fact": made[-1].fact}, follow=True)
        assert "is undone" in page.text
    assert schedule(stage) == before
