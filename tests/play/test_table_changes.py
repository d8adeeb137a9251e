import pytest
from django.db.models import Count
from django.urls import reverse
from django.utils.html import strip_tags

from play.changes.services.effects import detours
from play.changes.services.late_entries import register_late
from play.changes.services.tables import close_table, move_as_usual, reopen_table, stay_at_table
from play.rotation.services.attendance import set_attendance
from play.rotation.services.no_shows import repair_seats
from play.schedules.swiss import pair_next_game
from scoring.services.rulings import clear_result
from seeding.formats.engine.formats import Kind, StagePlan
from seeding.formats.services.estimates import forecast
from seeding.formats.services.stages import format_of
from tests.builders import build, rotations, scores
from tests.builders.build import ACTOR
from tests.builders.pools import SWISS, drawn, games_in, play, schedule
from tests.seeding.verifier import faults_in, meetings_of, played, rows_of
from tournaments.errors import Refusal
from tournaments.models import Game


def tables_of(stage, entrant):
    return {game.table for game in games_in(stage).without_byes().of(entrant)}


def whole(stage):
    return [row for pool in stage.pools.all() for row in rows_of(pool)]


@pytest.mark.parametrize("size", [7, 8])
def test_someone_who_cannot_move_stays_put_in_a_pool_and_meets_the_same_people(event, size):
    stage, entrants = drawn(event, size)
    before, planned = schedule(stage), meetings_of(whole(stage))
    stay_at_table(entrants[3], ACTOR, table=2)
    assert tables_of(stage, entrants[3]) == {2}
    assert (faults_in(whole(stage), event.tables), meetings_of(whole(stage))) == ([], planned)
    assert {game.wave for game in games_in(stage)} == {1}
    move_as_usual(entrants[3], ACTOR)
    assert schedule(stage) == before


def test_someone_who_cannot_move_stays_put_in_a_rotation_even_after_no_shows(tournament):
    stage = rotations.published(tournament, 24, games=5)
    seats = rotations.seating(stage)
    assert stay_at_table(seats[3, "up"], ACTOR) == 3
    assert [move.game.number for move in detours(stage)] == [2, 2, 3, 3, 4, 4, 5, 5]
    set_attendance(stage.event, [seats[1, "up"].pk, seats[5, "down"].pk], "absent", ACTOR)
    repair_seats(stage, ACTOR)
    assert tables_of(stage, seats[3, "up"]) == {3}
    assert faults_in(whole(stage), range(1, 12)) == []
    assert len(played(whole(stage))) == 55


def test_both_players_pages_name_the_table_of_the_one_who_stays(client, tournament):
    stage = rotations.published(tournament, 24, games=5)
    stayer = rotations.seating(stage)[3, "up"]
    stay_at_table(stayer, ACTOR)
    play(stage, through=1)
    game = games_in(stage).of(stayer).get(number=2)
    for entrant in (game.side_a, game.side_b):
        assert "Table 3" in " ".join(
            strip_tags(client.get(reverse("hall:entrant", args=[entrant.pk])).text).split()
        )


def test_a_pool_gets_the_table_that_a_member_needs_from_another_pool(event):
    stage, _ = drawn(event, 8, pools=2)
    stayer = stage.pools.last().seats.last().entrant
    stay_at_table(stayer, ACTOR, table=1)
    assert tables_of(stage, stayer) == {1}
    assert faults_in(whole(stage), [1, 2, 3, 4]) == []


@pytest.mark.parametrize("plan", [SWISS, StagePlan("Knockout", Kind.KNOCKOUT)], ids=["swiss", "knockout"])
def test_games_that_are_paired_later_also_come_to_the_table(event, plan):
    stage, (stayer, *_) = drawn(event, 8, plan)
    stay_at_table(stayer, ACTOR, table=4)
    play(stage, score=(5, 3) if plan is SWISS else (10, 2))
    if plan is SWISS:
        pair_next_game(stage, ACTOR)
    assert [game.table for game in games_in(stage).of(stayer)] == [4, 4]


def test_a_broken_boards_games_go_to_a_spare_table_and_played_ones_stay(event):
    stage, _ = drawn(event, 6)
    play(stage, through=2)
    before = schedule(stage)
    close_table(event, 2, ACTOR)
    assert [game.number for game in games_in(stage).filter(table=2)] == [1, 2]
    assert [game.number for game in games_in(stage).filter(table=4)] == [3, 4, 5]
    reopen_table(event, 2, ACTOR)
    assert schedule(stage) == before


def test_with_no_spare_table_a_broken_boards_games_wait_for_a_second_wave(tournament):
    stage = rotations.published(tournament, 12, games=3, last_table=6)
    close_table(stage.event, 4, ACTOR)
    assert faults_in(whole(stage), [1, 2, 3, 5, 6]) == []
    assert games_in(stage).filter(wave=2).count() == 3


def test_tables_that_cannot_be_closed_or_kept_are_refused_with_the_reason(tournament):
    event = build.event(tournament, last_table=2)
    _, (one, other, *_) = drawn(event, 4)
    stay_at_table(one, ACTOR, table=1)
    with pytest.raises(Refusal, match="already stays"):
        stay_at_table(other, ACTOR, table=1)
    with pytest.raises(Refusal, match="stays at that table"):
        close_table(event, 1, ACTOR)
    with pytest.raises(Refusal, match="has tables 1 to 2"):
        close_table(event, 3, ACTOR)
    close_table(event, 2, ACTOR)
    with pytest.raises(Refusal, match="last open table"):
        close_table(event, 1, ACTOR)


def test_a_knockout_match_that_is_opened_again_does_not_share_a_table(event):
    stage, _ = drawn(event, 8, StagePlan("Knockout", Kind.KNOCKOUT))
    first, _second, *lower_half = games_in(stage).order_by("match_id")
    for game in (first, *lower_half):
        scores.report(game, (10, 2))
    clear_result(first, ACTOR, reason="Entered for the wrong match")
    places = [(game.table, game.wave) for game in games_in(stage).filter(result=None)]
    assert len(set(places)) == len(places) == 3


@pytest.mark.parametrize("broken", [False, True])
def test_pools_that_have_to_share_a_table_take_turns_at_it(tournament, broken):
    event = build.event(tournament, last_table=3 if broken else 2)
    stage, _ = drawn(event, 12, pools=3)
    if broken:
        close_table(event, 3, ACTOR)
    for number in (1, 2, 3):
        places = Game.objects.filter(pool__stage=stage, number=number).values_list("table", "wave")
        assert sorted(places) == [(table, wave) for table in (1, 2) for wave in (1, 2, 3)]
    assert forecast(event, format_of(event), 12).estimate.stages[0].waves == 3


def test_a_game_cleared_after_its_board_broke_is_replayed_at_another(event):
    stage, _ = drawn(event, 4)
    play(stage, through=1)
    close_table(event, 1, ACTOR)
    game = Game.objects.get(number=1, table=1)
    clear_result(game, ACTOR, reason="To be replayed")
    assert Game.objects.get(pk=game.pk).table == 3


def test_a_latecomers_pool_does_not_take_the_table_that_stands_in_for_a_broken_one(event):
    stage, _ = drawn(event, 7, pools=2)
    close_table(event, stage.pools.annotate(size=Count("seats")).get(size=4).tables[0], ACTOR)
    register_late(event, "Late Lou", ACTOR)
    places = Game.objects.filter(number=1).values_list("table", "wave")
    assert (len(set(places)), {wave for _, wave in places}) == (4, {1})
