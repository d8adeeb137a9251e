import pytest

from play.changes.services.early_finish import finish_after, play_on
from play.changes.services.late_entries import add_stand_in, enter_late, register_late, undo_late_entry
from play.changes.services.withdrawals import withdraw
from play.schedules.swiss import pair_next_game
from scoring.services.standings import stage_standings
from tests.builders import build, rotations, scores
from tests.builders.build import ACTOR
from tests.builders.pools import SWISS, drawn, games_in, play, row, schedule
from tests.seeding.verifier import faults_in, meetings_of, rows_of, sit_outs_of
from tournaments.errors import Refusal
from tournaments.models import Entrant


def latecomer(event):
    return build.entrants(event, ["Lee Tardy"])[0]


def numbers_played(stage, entrant):
    return [game.number for game in games_in(stage).without_byes().of(entrant)]


def test_whoever_sits_out_has_played_nothing_and_in_the_end_all_have_played_four(event):
    stage, entrants = drawn(event, 5)
    play(stage, through=1)
    assert (row(stage, entrants[-1]).games, row(stage, entrants[-1]).points) == (0, 0)
    play(stage)
    rows = stage_standings(stage).rows
    assert ([each.games for each in rows], sum(each.points for each in rows)) == ([4] * 5, 80)


@pytest.mark.parametrize(("size", "sit_outs"), [(5, 2), (6, 3)])
def test_a_latecomer_plays_the_remaining_games_and_an_undo_restores_the_rest(event, size, sit_outs):
    stage, _ = drawn(event, size)
    play(stage, through=2)
    before, late = schedule(stage), latecomer(event)
    assert enter_late(late, ACTOR).games_missed == 2
    rows = rows_of(stage.pools.get())
    assert numbers_played(stage, late) == [3, 4, 5]
    assert faults_in(rows, [1, 2, 3]) == []
    assert list(sit_outs_of(rows).values()) == [1] * sit_outs
    assert {each.wave for each in rows} == {1}
    undo_late_entry(late, ACTOR)
    assert schedule(stage) == before


def test_before_any_score_a_latecomer_makes_a_whole_round_robin(event):
    stage, _ = drawn(event, 6)
    enter_late(latecomer(event), ACTOR)
    assert len(meetings_of(rows_of(stage.pools.get()))) == 21


@pytest.mark.parametrize("status", ["confirmed", "waitlisted", "withdrawn"])
def test_a_latecomer_named_again_keeps_their_entry(event, status):
    drawn(event, 5)
    entry = latecomer(event)
    Entrant.objects.filter(pk=entry.pk).update(status=status)
    seat = register_late(event, "lee tardy", ACTOR)
    assert (seat.entrant, seat.entrant.status, event.entrants.count()) == (entry, "confirmed", 6)


def test_someone_who_left_the_draw_is_not_entered_a_second_time(event):
    _stage, entrants = drawn(event, 5)
    withdraw(entrants[0], ACTOR)
    with pytest.raises(Refusal, match="undo that under Changes"):
        register_late(event, entrants[0].name, ACTOR)


def test_a_latecomer_with_a_score_cannot_be_taken_back(event):
    stage, _ = drawn(event, 5)
    late = latecomer(event)
    enter_late(late, ACTOR)
    play(stage, through=1)
    with pytest.raises(Refusal, match="Withdraw them instead"):
        undo_late_entry(late, ACTOR)


def test_a_latecomer_takes_the_place_of_someone_who_left(event):
    stage, (*_, leaver) = drawn(event, 6)
    play(stage, through=2)
    withdraw(leaver, ACTOR)
    enter_late(latecomer(event), ACTOR)
    assert sit_outs_of(rows_of(stage.pools.get())) == {}


def test_a_latecomer_takes_the_swiss_bye_and_the_next_waits_for_the_next_game(event):
    stage, _ = drawn(event, 5, SWISS)
    first, second = build.entrants(event, ["Lee Tardy", "Ann Later"])
    assert [enter_late(each, ACTOR).games_missed for each in (first, second)] == [0, 1]
    play(stage)
    pair_next_game(stage, ACTOR)
    assert numbers_played(stage, first)[0] == 1
    assert [game.number for game in games_in(stage).of(second)] == [2]


def test_a_stand_in_fills_a_rotations_empty_seat_and_has_no_rank(tournament):
    stage = rotations.published(tournament, 11, games=3)
    before = schedule(stage)
    undo_late_entry(add_stand_in(stage.event, ACTOR).entrant, ACTOR)
    assert schedule(stage) == before
    stand_in = add_stand_in(stage.event, ACTOR, name="Vera Volunteer").entrant
    play(stage)
    rows = stage_standings(stage).rows
    assert [each.games for each in rows] == [3] * 12
    assert (rows[-1].id, rows[-1].rank) == (stand_in.pk, None)


def test_a_stand_in_is_refused_where_nobody_sits_out(event):
    drawn(event, 4)
    with pytest.raises(Refusal, match="nobody to play"):
        add_stand_in(event, ACTOR)
    assert event.entrants.count() == 4


def test_finishing_early_ranks_by_game_and_an_undo_brings_back_every_score(event):
    stage, (*_, sat_out) = drawn(event, 5)
    scores.report(games_in(stage).of(sat_out).get(number=2), (6, 2), seen_by=sat_out)
    play(stage, through=3, score=(4, 4))
    before = schedule(stage)
    finish_after(stage, 2, ACTOR)
    leader = stage_standings(stage).rows[0]
    assert (leader.id, leader.games, leader.points, leader.scaled_points) == (sat_out.pk, 1, 6, 12)
    play_on(stage, ACTOR)
    assert schedule(stage) == before


def test_a_rotation_and_a_swiss_stage_can_finish_early_too(tournament):
    rotation = rotations.published(tournament, 12, games=3)
    before = schedule(rotation)
    finish_after(rotation, 1, ACTOR)
    assert games_in(rotation).count() == 6
    play_on(rotation, ACTOR)
    assert (schedule(rotation), rotation.games) == (before, 3)

    swiss, _ = drawn(build.event(tournament, name="Swiss"), 6, SWISS)
    play(swiss)
    finish_after(swiss, 1, ACTOR)
    with pytest.raises(Refusal, match="have been paired"):
        pair_next_game(swiss, ACTOR)


def test_a_pool_that_is_scheduled_again_while_cut_short_can_still_be_played_to_the_end(event):
    stage, _ = drawn(event, 4)
    finish_after(stage, 2, ACTOR)
    enter_late(latecomer(event), ACTOR)
    assert games_in(stage).last_number() == 2
    play_on(stage, ACTOR)
    assert games_in(stage).without_byes().count() == 10
