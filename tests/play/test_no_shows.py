"""Marking no-shows and reseating round them."""

import pytest
from django.urls import reverse

from play.changes.services.early_finish import finish_after, play_on
from play.changes.services.forfeits import forfeited_games
from play.changes.services.late_entries import enter_late
from play.changes.services.withdrawals import reinstate, withdraw
from play.rotation.services import no_shows
from play.rotation.services.attendance import close_check_in, mark_present, set_attendance
from play.rotation.services.publishing import publish_seats, unpublish_seats
from play.rotation.services.repair_plans import last_game_scored, plan_repair
from scoring.services.standings import stage_standings
from seeding.rotation.services.seat_plans import SeatPlan, find_seats
from seeding.rotation.services.seating import draw_seats
from tests.builders import rotations, scores
from tests.builders.build import ACTOR
from tests.seeding.verifier import faults_in, rows_of
from tournaments.entries.services.entrants import edit_entrant
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game


@pytest.fixture
def stage(tournament):
    return rotations.published(tournament, 26, games=6)


def mark(stage, *seats):
    seating = rotations.seating(stage)
    absent = [seating[seat] for seat in seats]
    set_attendance(stage.event, [each.pk for each in absent], Entrant.Attendance.ABSENT, ACTOR)
    return absent


def test_only_people_from_the_closed_table_move(stage):
    before = rotations.seating(stage)
    mark(stage, (2, "up"), (7, "down"))
    assert rotations.seating(stage) == before

    plan = no_shows.repair_seats(stage, ACTOR)

    after, pool = rotations.seating(stage), stage.pools.get()
    assert {move.entrant for move in plan.moves} == {before[13, "up"], before[13, "down"]}
    assert {seat for seat in after if after[seat] != before[seat]} == {(2, "up"), (7, "down")}
    assert [after[move.table, move.moves] for move in plan.moves] == [move.entrant for move in plan.moves]
    assert (plan.closed_tables, pool.games.count()) == ([13], 72)
    assert faults_in(rows_of(pool), pool.tables) == []


def test_a_game_keeps_its_id_only_while_its_pairing_stands(stage):
    ids = {game.table: game.pk for game in Game.objects.filter(number=1)}
    mark(stage, (2, "up"), (7, "down"))
    no_shows.repair_seats(stage, ACTOR)
    assert [game.table for game in Game.objects.filter(number=1) if game.pk != ids[game.table]] == [2, 7]


def test_moves_made_on_the_floor_can_be_recorded_after_game_one(stage):
    before = rotations.seating(stage)
    played = Game.objects.get(number=1, table=5)
    scores.report(played, (8, 0))
    mark(stage, (2, "up"), (7, "down"))
    floor = {before[13, "up"].pk: (7, "down"), before[13, "down"].pk: (2, "up")}

    plan = no_shows.repair_seats(stage, ACTOR, floor=floor)

    after = rotations.seating(stage)
    assert (plan.moves, plan.scores_set_aside) == ([], 0)
    assert (after[7, "down"], after[2, "up"]) == (before[13, "up"], before[13, "down"])
    assert stage_standings(stage).row_of(played.side_a_id).points == 8


def test_the_seats_can_be_left_empty_as_byes(stage):
    mark(stage, (2, "up"), (7, "up"))
    plan = no_shows.repair_seats(stage, ACTOR, close_tables=False)
    assert (plan.moves, plan.closed_tables, Game.objects.filter(side_a=None).count()) == ([], [], 12)


def test_marking_everyone_absent_by_mistake_gives_the_count_and_can_be_undone(organiser_client, tournament):
    stage = rotations.published(tournament, 128, door_check_in=True)
    game = Game.objects.first()
    scores.report(game, (6, 2))
    seating, games = rotations.seating(stage), set(Game.objects.values_list("pk", "table"))
    door = organiser_client.get(reverse("play:check_in", args=[stage.event_id])).text
    assert "Mark 128 of 128 entrants as no-shows?" in door
    assert close_check_in(stage.event, ACTOR) == 128
    page = organiser_client.get(reverse("play:no_shows", args=[stage.pk])).text
    assert "Take 128 of 128 entrants out of the draw?" in page

    no_shows.repair_seats(stage, ACTOR)
    assert not Game.objects.exists()
    organiser_client.post(reverse("play:undo_repair", args=[stage.pk]))

    stage.refresh_from_db()
    assert (rotations.seating(stage), set(Game.objects.values_list("pk", "table"))) == (seating, games)
    assert stage_standings(stage).row_of(game.side_a_id).points == 6
    assert Entrant.objects.ready().count() == 128


def test_a_no_show_who_turns_up_before_play_is_seated_again(stage):
    late, _ = mark(stage, (2, "up"), (7, "down"))
    no_shows.repair_seats(stage, ACTOR)
    before = rotations.seating(stage)

    mark_present(stage.event, [late.pk], ACTOR)
    (move,) = no_shows.repair_seats(stage, ACTOR).moves

    assert (move.entrant, move.from_table, move.table) == (late, None, 13)
    assert rotations.seating(stage) == before | {(13, move.moves): late}


def test_the_page_says_where_someone_seated_again_starts(organiser_client, stage):
    (late,) = mark(stage, (2, "up"))
    no_shows.repair_seats(stage, ACTOR)
    mark_present(stage.event, [late.pk], ACTOR)
    form = {"fingerprint": plan_repair(stage).fingerprint}
    page = organiser_client.post(reverse("play:repair_seats", args=[stage.pk]), form, follow=True).text
    assert f"{late} starts at table 2 Blue." in page


def test_a_latecomer_takes_the_empty_seat_during_play_and_missed_games_count_as_nothing(stage):
    (late,) = mark(stage, (2, "up"))
    no_shows.repair_seats(stage, ACTOR)
    for game in Game.objects.without_byes().filter(number__lte=2):
        scores.report(game, (4, 4))

    enter_late(late, ACTOR, seat=(2, "up"), from_game=3)

    assert [game.number for game in Game.objects.of(late)] == [3, 4, 5, 6]
    assert Game.objects.filter(result__isnull=False).count() == 24
    assert stage_standings(stage).row_of(late.pk).games_missed == 2
    with pytest.raises(Refusal, match="already has a seat"):
        enter_late(late, ACTOR, seat=(2, "up"), from_game=3)


def test_games_cut_for_want_of_tables_come_back_with_the_tables(tournament):
    stage = rotations.published(tournament, 12, games=6)
    absent = mark(stage, (1, "up"), (2, "up"))
    plan = no_shows.repair_seats(stage, ACTOR)
    assert stage.games == 5
    assert "too_few_tables" in [note.code for note in plan.notes]

    mark_present(stage.event, [each.pk for each in absent], ACTOR)
    no_shows.repair_seats(stage, ACTOR)
    assert (stage.games, Game.objects.count()) == (6, 36)


def test_a_move_list_that_is_out_of_date_is_not_applied(stage):
    mark(stage, (2, "up"), (7, "down"))
    read_aloud = plan_repair(stage).fingerprint
    mark(stage, (3, "up"))
    with pytest.raises(Refusal, match="changed the marks"):
        no_shows.repair_seats(stage, ACTOR, fingerprint=read_aloud)


@pytest.mark.parametrize("query", ["12 Blue", "blue 12", "Table 12 BLUE", "12b"])
def test_a_no_show_is_found_by_their_empty_seat(stage, query):
    assert [(seat.table, seat.moves) for seat in find_seats(SeatPlan.of(stage), query)] == [(12, "up")]


def test_a_bare_number_finds_both_the_table_and_the_entrant(stage):
    found = [seat.entrant for seat in find_seats(SeatPlan.of(stage), "12")]
    seating = rotations.seating(stage)
    assert set(found) == {seating[12, "up"], seating[12, "down"], stage.event.entrants.get(number=12)}


def test_enter_at_the_door_checks_in_the_one_entrant_found(organiser_client, tournament):
    stage = rotations.planned(tournament, ["Zoë Côté", "Pat Morrow", "Pat Morrow"], door_check_in=True)
    for query in ("zoe cote", "pat"):
        organiser_client.post(reverse("play:check_in", args=[stage.event_id]), {"q": query})
    assert [each.attendance for each in stage.event.entrants.all()] == ["checked_in", "expected", "expected"]


def test_someone_who_left_before_the_draw_was_published_forfeits_if_that_is_the_policy(stage):
    unpublish_seats(stage, ACTOR)
    stage.event.stages.update(withdrawals="forfeit")
    withdraw(stage.event.entrants.first(), ACTOR)
    publish_seats(stage, ACTOR)
    assert forfeited_games(stage.event).count() == 6
    assert (last_game_scored(stage), plan_repair(stage).scores_set_aside) == (0, 0)


def test_an_undo_that_is_sent_twice_takes_back_one_reseating(organiser_client, stage):
    for entrant in stage.event.entrants.all()[:2]:
        set_attendance(stage.event, [entrant.pk], Entrant.Attendance.ABSENT, ACTOR)
        no_shows.repair_seats(stage, ACTOR)
    for _ in range(2):
        organiser_client.post(reverse("play:undo_repair", args=[stage.pk]), {"csrfmiddlewaretoken": "a page"})
    assert stage.draws.filter(cause="reseated", revoked=False).count() == 1


def test_undoing_a_reseating_does_not_undo_a_reinstatement(stage):
    stage.event.stages.update(withdrawals="forfeit")
    entrant = stage.event.entrants.first()
    withdraw(entrant, ACTOR)
    no_shows.repair_seats(stage, ACTOR)
    reinstate(entrant, ACTOR)
    no_shows.undo_repair(stage, ACTOR)
    waiting = Game.objects.without_byes().of(entrant).filter(result=None, table__isnull=False)
    assert (entrant.seats.get().left, waiting.count()) == (False, 6)


def test_undoing_a_reseating_does_not_undo_an_early_finish(stage):
    set_attendance(stage.event, [stage.event.entrants.first().pk], Entrant.Attendance.ABSENT, ACTOR)
    no_shows.repair_seats(stage, ACTOR)
    finish_after(stage, 3, ACTOR)
    no_shows.undo_repair(stage, ACTOR)
    assert Game.objects.last().number == 3
    play_on(stage, ACTOR)
    assert Game.objects.last().number == 6


def test_undoing_a_reseating_seats_those_whose_numbers_have_changed_since(stage):
    before = rotations.seating(stage)
    absent, _ = mark(stage, (2, "up"), (7, "down"))
    no_shows.repair_seats(stage, ACTOR)
    freed = absent.number
    edit_entrant(absent, ACTOR, number=900)
    edit_entrant(before[1, "up"], ACTOR, number=freed)
    no_shows.undo_repair(stage, ACTOR)
    assert (rotations.seating(stage), Entrant.objects.ready().count()) == (before, 26)


def test_undoing_a_reseating_during_play_asks_first_and_counts_the_scores_at_stake(organiser_client, stage):
    mark(stage, (1, "up"), (6, "down"))
    no_shows.repair_seats(stage, ACTOR)
    address = reverse("play:no_shows", args=[stage.pk])
    assert "would stop counting" not in organiser_client.get(address).text
    rotations.play(stage, [1])
    assert 'data-confirm="2 scores would stop counting' in organiser_client.get(address).text
    no_shows.undo_repair(stage, ACTOR)
    assert Game.objects.filter(result__isnull=False).count() == 12 - 2


def test_enter_at_the_door_takes_only_a_whole_number(organiser_client, tournament):
    event = rotations.planned(tournament, 14, door_check_in=True).event
    event.entrants.filter(number=4).update(status=Entrant.Status.WAITLISTED)
    for query in ("4", "#1"):
        organiser_client.post(reverse("play:check_in", args=[event.pk]), {"q": query})
    assert [each.number for each in event.entrants.filter(attendance="checked_in")] == [1]


def test_enter_marks_the_one_seat_or_name_typed_and_otherwise_lists_the_matches(organiser_client, stage):
    seating, address = rotations.seating(stage), reverse("play:mark_no_shows", args=[stage.pk])
    for query in ("12 blue", seating[3, "down"].name, "26", "player 00"):
        page = organiser_client.post(address, {"q": query}, follow=True)
    assert set(plan_repair(stage).absent) == {seating[12, "up"], seating[3, "down"]}
    assert len(page.context["matches"]) == 8


def test_someone_seated_again_by_mistake_can_be_marked_as_not_here(organiser_client, stage):
    (late,) = mark(stage, (2, "up"))
    no_shows.repair_seats(stage, ACTOR)
    address = reverse("play:mark_no_shows", args=[stage.pk])
    page = organiser_client.post(address, {"present": late.pk}, follow=True).text
    assert f'name="absent" value="{late.pk}">Not here' in page
    overview = organiser_client.get(reverse("hall:event", args=[stage.event_id])).text
    assert f"{late} is here, and has no seat." in overview
    organiser_client.post(address, {"absent": late.pk})
    assert not plan_repair(stage).is_needed


def test_a_latecomer_is_sent_to_where_the_empty_seat_has_got_to(organiser_client, stage):
    (late,) = mark(stage, (2, "up"))
    no_shows.repair_seats(stage, ACTOR)
    form = {"entrant": late.pk, "seat": "seat-2-up", "game": 3}
    page = organiser_client.post(reverse("play:take_seat", args=[stage.pk]), form, follow=True).text
    assert f"Send {late} to table 4 Blue for game 3." in page


def test_an_open_move_list_is_told_when_the_marks_change_elsewhere(organiser_client, stage):
    seen = organiser_client.get(reverse("play:no_shows", args=[stage.pk])).context["seen"]
    address = reverse("play:no_show_news", args=[stage.pk], query={"seen": seen})
    assert "Show the new moves" not in organiser_client.get(address).text
    mark(stage, (2, "up"))
    assert "Show the new moves" in organiser_client.get(address).text


def test_games_lost_to_no_shows_come_back_in_a_new_draw_that_has_room_for_them(tournament):
    stage = rotations.published(tournament, 8, games=4)
    absent = [each.pk for each in stage.event.entrants.all()[:2]]
    set_attendance(stage.event, absent, Entrant.Attendance.ABSENT, ACTOR)
    no_shows.repair_seats(stage, ACTOR)
    unpublish_seats(stage, ACTOR)
    assert stage.games == 3
    mark_present(stage.event, absent, ACTOR)
    draw_seats(stage, ACTOR)
    assert stage.games == 4
