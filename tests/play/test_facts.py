"""What follows from working the day out afresh, where a stored outcome once went stale."""

from collections import Counter
from random import Random

import pytest

from play.advancing.services.qualifying import Choices
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.changes.services.late_entries import register_late
from play.changes.services.withdrawals import withdraw
from play.rehearsal.autoplay import play_games
from play.rotation.services.attendance import set_attendance
from play.rotation.services.no_shows import repair_seats
from play.schedules.swiss import pair_next_game
from scoring.engine.scores import Score
from scoring.models import Report
from scoring.services.games import reports_by_game
from scoring.services.own_games import report_own_game
from scoring.services.rulings import lock_stage, record_forfeit
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import BEST_OF_THREE, Kind, StagePlan
from seeding.formats.services.stages import apply_format
from tests.builders import build, rotations
from tests.builders.build import ACTOR
from tests.builders.scores import correct, report
from tests.builders.stages import PRELIMINARY, entrant, game_of
from tournaments.errors import Refusal
from tournaments.models import Event, Game
from tournaments.services.transactions import Actor


def drawn(event, count, plan=PRELIMINARY):
    build.entrants(event, count)
    (stage,) = apply_format(event, (plan,), ACTOR)
    draw_stage(stage, ACTOR, Choices(1))
    return stage


def totals(stage):
    return {row.id: (row.games, row.points) for row in stage_standings(stage).rows}


def test_a_new_draw_counts_every_score_of_two_who_still_meet(event):
    stage = drawn(event, 8)
    play_games(stage, ACTOR, Random(1), through=2)
    register_late(event, "Lee Tardy", ACTOR)
    play_games(stage, ACTOR, Random(1), through=4)
    before = totals(stage)
    undo_draw(stage, ACTOR)
    draw_stage(stage, ACTOR, Choices(2))
    meetings = Counter(frozenset(game.entrant_ids) for game in Game.objects.without_byes())
    assert (totals(stage), len(meetings), set(meetings.values())) == (before, 36, {1})


def test_a_pool_with_the_same_people_keeps_its_timetable(event):
    stage = drawn(event, 6)
    play_games(stage, ACTOR, Random(1), through=1)
    before = set(Game.objects.values_list("pk", "number", "table"))
    undo_draw(stage, ACTOR)
    draw_stage(stage, ACTOR, Choices(2))
    assert set(Game.objects.values_list("pk", "number", "table")) == before


def test_a_players_unconfirmed_report_does_not_survive_a_new_draw(event):
    Event.objects.update(player_reports="both")
    event.refresh_from_db()
    stage = drawn(event, 4)
    game = game_of(stage, 1)
    report_own_game(game, entrant(stage, 1), Score((6, 2), (0, 0)))
    assert reports_by_game(Report.objects.all())[game.pk]
    undo_draw(stage, ACTOR)
    draw_stage(stage, ACTOR, Choices(1))
    assert not reports_by_game(Report.objects.all()).get(game.pk)


def test_a_reseating_gives_no_game_to_someone_who_has_left(tournament):
    stage = rotations.published(tournament, 9, games=3)
    seats = rotations.seating(stage)
    leaver = seats[1, "up"]
    report(game_of(stage, leaver.number), (6, 2))
    withdraw(leaver, ACTOR)
    set_attendance(stage.event, [seats[1, "down"].pk], "absent", ACTOR)
    repair_seats(stage, ACTOR)
    assert not Game.objects.without_byes().of(leaver).filter(result=None).exists()


def test_a_corrected_best_of_three_gives_no_game_to_someone_who_has_left(event):
    drawn(event, 2, StagePlan("Final", Kind.KNOCKOUT, final=BEST_OF_THREE))
    first, second = Game.objects.all()
    for game in (first, second):
        report(game, (6, 2))
    withdraw(first.side_b, ACTOR)
    correct(second, (2, 6))
    assert (Game.objects.count(), Game.objects.first().match.winner) == (2, first.side_a)


def test_a_locked_swiss_is_paired_on_and_its_checked_games_stay_locked(event):
    stage = drawn(event, 4, StagePlan("Swiss", Kind.SWISS, games=3))
    play_games(stage, ACTOR, Random(1))
    lock_stage(stage, ACTOR)
    pair_next_game(stage, ACTOR)
    assert play_games(stage, ACTOR, Random(1)) == 2
    with pytest.raises(Refusal, match="locked"):
        correct(Game.objects.filter(number=1).first(), (4, 4), (1, 0))


def test_a_person_with_the_policys_name_keeps_their_forfeit(event):
    stage = drawn(event, 4)
    game = game_of(stage, 1)
    record_forfeit(game, Actor("Withdrawal policy"), by=[game.side_a])
    withdraw(event.entrants.exclude(pk__in=game.entrant_ids).first(), ACTOR)
    assert Game.objects.get(pk=game.pk).result.score.points == (0, 8)


def test_an_ordinary_score_is_saved_without_laying_anything_out(event, django_assert_max_num_queries):
    game = Game.objects.select_related("pool__stage__event__tournament").get(
        pk=game_of(drawn(event, 8), 1).pk
    )
    with django_assert_max_num_queries(16):
        report(game, (6, 2))
