"""Where one change of plan meets another, or meets a draw that was taken back."""

from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from hall.screens.shown_events import ShownEvent
from play.advancing.services.finishing import finish_event, preview_finish
from play.advancing.services.qualifying import Choices
from play.advancing.services.replacements import replace_qualifier
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.changes.services.early_finish import finish_after, play_on
from play.changes.services.forfeits import forfeit_game
from play.changes.services.late_entries import enter_late, register_late, undo_late_entry
from play.changes.services.tables import stay_at_table
from play.changes.services.withdrawals import reinstate, withdraw
from play.placings.results import placings
from play.rehearsal.autoplay import play_stage
from play.rotation.services.publishing import publish_seats, unpublish_seats
from play.schedules.swiss import pair_next_game, unpair_last_game
from scoring.services.links import tokens_of
from scoring.services.rulings import clear_result
from scoring.services.shootouts import record_shootout
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import Intake, Kind, StagePlan, Take
from seeding.formats.services.stages import apply_format
from seeding.rotation.services import seating
from tests.builders import build, rotations, scores
from tests.builders.build import ACTOR
from tests.builders.pools import ROUND_ROBIN, SWISS, drawn, games_in, play, row
from tests.builders.stages import FINAL_POOL, KNOCKOUT, entrant, falling, preliminary
from tournaments.entries.services import entrants as registration
from tournaments.errors import Refusal
from tournaments.services.events import edit_event


def test_swiss_games_paired_while_someone_was_away_count_as_missed(event):
    stage, (away, *_) = drawn(event, 8, SWISS)
    scores.report(games_in(stage).of(away).get(), (8, 0), seen_by=away)
    play(stage)
    withdraw(away, ACTOR)
    for _ in range(2):
        pair_next_game(stage, ACTOR)
        play(stage)
    reinstate(away, ACTOR)
    assert (row(stage, away).games_missed, row(stage, away).scaled_points) == (2, 8)


def test_a_latecomer_has_not_missed_games_that_were_called_off(event):
    stage, _ = drawn(event, 5)
    play(stage, through=1)
    late = register_late(event, "Lee Tardy", ACTOR, from_game=4).entrant
    finish_after(stage, 1, ACTOR)
    assert (row(stage, late).games_missed, stage_standings(stage).pools[0].scaled_to) == (1, 1)


def test_swiss_that_plays_on_does_not_pair_someone_who_went_home_at_its_early_finish(event):
    stage, (leaver, *_) = drawn(event, 7, SWISS)
    play(stage)
    finish_after(stage, 1, ACTOR)
    withdraw(leaver, ACTOR)
    play_on(stage, ACTOR)
    pair_next_game(stage, ACTOR)
    assert [game.is_bye for game in games_in(stage).filter(number=2)] == [False] * 3
    assert row(stage, leaver).rank is None


def test_a_swiss_pair_that_is_made_again_the_other_way_round_has_its_score_back(event):
    stage, (a, b, c, d) = drawn(event, 4, SWISS)
    pool = stage.pools.get()
    scores.beat(pool, a, c, (7, 1))
    scores.beat(pool, d, b, (6, 2))
    pair_next_game(stage, ACTOR)
    scores.beat(pool, a, d, (8, 0))
    scores.correct(games_in(stage).of(d).get(number=1), (8, 0))
    unpair_last_game(stage, ACTOR, number=2)
    pair_next_game(stage, ACTOR)
    assert row(stage, a).points == 15


def test_a_leavers_card_that_is_still_to_come_holds_up_the_draw(event):
    stage, (*_, leaver) = drawn(event, 4, ROUND_ROBIN, replace(KNOCKOUT, intake=Intake(Take.OVERALL, 2)))
    missing = games_in(stage).of(leaver).get(number=1)
    withdraw(leaver, ACTOR, last_game=1)
    for twenties, game in enumerate(games_in(stage).without_byes().exclude(pk=missing.pk)):
        scores.report(game, (4, 4), (twenties, 2 * twenties))
    with pytest.raises(Refusal, match="missing or disputed: game 1"):
        draw_stage(event.stages.last(), ACTOR)


def test_a_shootout_for_the_podium_counts_although_a_third_in_the_tie_has_gone_home(event):
    stage, (a, b, c) = drawn(event, 3, tiebreaks=("points", "shootout"))
    play(stage, score=(4, 4))
    withdraw(a, ACTOR)
    assert preview_finish(event).ties == [[b, c]]
    record_shootout(stage, ACTOR, places={c: 1, b: 2})
    finish_event(event, ACTOR)
    assert [(each.place, each.entrant) for each in placings(event)] == [(1, c), (2, b), (3, a)]


def test_pools_that_were_undone_can_become_a_rotation(event):
    stage, _ = drawn(event, 8, pools=2)
    undo_draw(stage, ACTOR)
    (stage,) = apply_format(event, (StagePlan("Rotation", Kind.ROTATION, games=2),), ACTOR)
    seating.draw_seats(stage, ACTOR, seating.DrawOptions(method="random"))
    publish_seats(stage, ACTOR)
    assert games_in(stage).count() == 8


def test_old_scores_come_back_at_what_a_win_is_worth_now(tournament):
    event = build.event(tournament, rule_set="traditional")
    stage, _ = drawn(event, 2)
    play(stage, score=(100, 40))
    undo_draw(stage, ACTOR)
    edit_event(event, ACTOR, traditional_win_points=3)
    draw_stage(stage, ACTOR)
    assert [each.points for each in stage_standings(stage).rows] == [3, 0]


def test_old_scores_that_the_rules_no_longer_allow_do_not_come_back(event):
    stage = rotations.rotation_in_play(event, 4, games=1)
    play(stage)
    unpublish_seats(stage, ACTOR)
    edit_event(event, ACTOR, rule_set="traditional")
    publish_seats(stage, ACTOR)
    assert [game.reports.last().kind for game in games_in(stage).filter(result=None)] == ["clearing"] * 2


@pytest.mark.parametrize(("answer", "count"), [({}, 0), ({"keep_scores": "on"}, 6)])
def test_a_swiss_draw_made_again_asks_about_the_scores_of_its_later_games_too(
    organiser_client, event, answer, count
):
    stage, _ = drawn(event, 4, SWISS)
    play_stage(stage, ACTOR, Random(1))
    undo_draw(stage, ACTOR)
    address = reverse("play:advance", args=[stage.pk])
    assert "6 of these games have scores from the earlier draw" in organiser_client.get(address).text
    organiser_client.post(address, {"fingerprint": "", **answer})
    assert games_in(stage).filter(result__isnull=False).count() == count


def test_an_old_final_does_not_decide_a_bracket_that_starts_afresh(event):
    stage, (a, b, c, d) = drawn(event, 4, replace(KNOCKOUT, third_place=False))
    for _ in range(2):
        play(stage, score=(10, 2))
    undo_draw(stage, ACTOR)
    registration.edit_entrant(d, ACTOR, rating=c.rating + 0.5)
    draw_stage(stage, ACTOR, Choices(1), keep_scores=False)
    play(stage, score=(10, 2))
    assert games_in(stage).get(result=None).entrant_ids == [a.pk, b.pk]


def test_a_qualifier_is_not_replaced_once_the_match_after_their_walkover_has_begun(event):
    _, stage = preliminary(event, falling(6), replace(KNOCKOUT, intake=Intake(Take.OVERALL, 4)))
    draw_stage(stage, ACTOR)
    withdraw(entrant(stage, 4), ACTOR)
    play_stage(stage, ACTOR, Random(1))
    with pytest.raises(Refusal, match="has begun"):
        replace_qualifier(stage, entrant(stage, 4), ACTOR)


def test_a_reserve_who_cannot_move_takes_no_table_that_another_pool_is_using(event):
    _, stage = preliminary(event, falling(6), replace(FINAL_POOL, pools=2))
    stay_at_table(event.entrants.get(number=5), ACTOR, table=1)
    draw_stage(stage, ACTOR)
    heir = replace_qualifier(stage, entrant(stage, 4), ACTOR)
    assert (games_in(stage).of(heir).get().table, games_in(stage).filter(table=1).count()) == (1, 1)


def test_someone_who_left_before_the_seats_were_published_and_is_confirmed_again_plays(event):
    stage = rotations.drawn_rotation(event, 6)
    withdraw(entrant(stage, 1), ACTOR)
    registration.confirm_entry(entrant(stage, 1), ACTOR)
    publish_seats(stage, ACTOR)
    assert row(stage, entrant(stage, 1)).games_to_play == stage.games


def test_a_forfeit_recorded_ahead_does_not_send_a_phone_past_the_games_before_it(client, event):
    stage, (*_, leaver) = drawn(event, 4, withdrawals="forfeit")
    last = games_in(stage).of(leaver).get(number=3)
    (opponent,) = set(last.entrant_ids) - {leaver.pk}
    withdraw(leaver, ACTOR)
    assert "Next · Game 1" in client.get(reverse("hall:entrant", args=[opponent])).text


def test_whoever_won_a_shootout_and_went_home_stays_ahead_of_those_who_shoot_again(event):
    stage, (a, b, c) = drawn(event, 3, tiebreaks=("points", "shootout"))
    play(stage, score=(4, 4))
    record_shootout(stage, ACTOR, places={a: 1, b: 2, c: 2})
    withdraw(a, ACTOR)
    record_shootout(stage, ACTOR, places={c: 1, b: 2})
    assert [each.entrant for each in placings(event)] == [a, c, b]


def test_a_forfeit_recorded_ahead_does_not_begin_an_event(event):
    stage, (leaver, *_) = drawn(event, 4, withdrawals="forfeit")
    withdraw(leaver, ACTOR)
    assert not ShownEvent(event, stage).has_begun


def test_a_forfeit_recorded_ahead_is_not_taken_for_a_players_last_report(client, tournament):
    _stage, (player, *_) = drawn(build.event(tournament, player_reports="one"), 4)
    forfeit_game(player, ACTOR, number=2)
    page = client.get(reverse("hall:private_link", args=[tokens_of([player])[player.pk]]), follow=True)
    parts = [[own.game.number for own, _title in page.context[part]] for part in ("earlier", "next", "later")]
    assert parts == [[], [1], [2, 3]]


def test_those_whose_table_changes_when_a_result_is_cleared_are_told(event):
    stage, _ = drawn(event, 4)
    cleared, other = games_in(stage).filter(number=1)
    scores.report(cleared, (5, 3))
    stay_at_table(cleared.side_a, ACTOR, table=other.table)
    revision = event.entrants.get(pk=other.side_a_id).revision
    clear_result(cleared, ACTOR, reason="Wrong table")
    assert games_in(stage).get(pk=other.pk).table == cleared.table
    assert event.entrants.get(pk=other.side_a_id).revision > revision


def test_a_leavers_forfeits_come_back_at_what_a_win_is_worth_now(tournament):
    event = build.event(tournament, rule_set="traditional")
    stage = rotations.rotation_in_play(event, 4, games=1)
    event.stages.update(withdrawals="forfeit")
    withdraw(entrant(stage, 1), ACTOR)
    unpublish_seats(stage, ACTOR)
    edit_event(event, ACTOR, traditional_win_points=3)
    publish_seats(stage, ACTOR)
    assert stage_standings(stage).rows[0].points == 3


def test_a_leaver_whose_games_went_to_a_latecomer_is_not_ranked_on_the_one_they_played(event):
    stage, (leaver, *_) = drawn(event, 6)
    play(stage, through=1)
    withdraw(leaver, ACTOR)
    late = register_late(event, "Lee Tardy", ACTOR).entrant
    assert row(stage, leaver).rank is None
    reinstate(leaver, ACTOR)
    assert row(stage, leaver).games_to_play >= 4
    undo_late_entry(late, ACTOR)
    assert row(stage, leaver).games_to_play == 4


def test_a_leaver_whose_games_went_to_a_latecomer_can_be_entered_again(event):
    stage, (leaver, *_) = drawn(event, 6)
    play(stage, through=1)
    withdraw(leaver, ACTOR)
    register_late(event, "Lee Tardy", ACTOR)
    play(stage, through=2)
    again = enter_late(registration.register(event, ACTOR, leaver.player), ACTOR).entrant
    assert (row(stage, again).games_missed, row(stage, again).games_to_play) == (2, 3)
