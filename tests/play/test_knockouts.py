from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from play.advancing.services.finishing import finish_event, preview_finish, reopen_event
from play.advancing.services.replacements import replace_qualifier
from play.advancing.services.stage_draws import draw_stage
from play.changes.services.tables import stay_at_table
from play.changes.services.withdrawals import reinstate, withdraw
from play.corrections.effects import (
    Remedy,
    bracket_effects,
    corrections_waiting,
    settle_correction,
)
from play.placings.results import event_results, placings
from play.schedules.brackets import stage_brackets
from play.schedules.knockouts import choose_hammer
from scoring.services.rulings import clear_result
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import BEST_OF_THREE, Fill, Intake, Kind, StagePlan, Take
from seeding.formats.services.stages import apply_format
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.scores import correct, report, rounds
from tests.builders.stages import FINAL_POOL, KNOCKOUT, falling, preliminary
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game, Match, Side

HIGHER, LOWER = (10, 4), (4, 10)


def knockout(event, size, **options):
    build.entrants(event, size)
    (stage,) = apply_format(event, (replace(KNOCKOUT, **options),), ACTOR)
    draw_stage(stage, ACTOR)
    return stage


def game(key, number=1):
    games = Game.objects.select_related("pool__stage__event__tournament")
    return games.get(match__key=key, number=number)


def sides(key):
    match = Match.objects.get(key=key)
    return tuple(side and side.number for side in (match.side_a, match.side_b))


def test_semifinals_confirmed_at_the_same_instant_give_one_final_with_both_winners(transactional_db, event):
    knockout(event, 4)
    together = Barrier(2)

    def confirm(semifinal):
        together.wait()
        report(semifinal, LOWER)
        connection.close()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(confirm, [game("semi-1"), game("semi-2")]))
    assert (sides("final"), sides("third")) == ((3, 4), (1, 2))
    assert Game.with_retired.filter(match__key="final").count() == 1
    assert {game("final").table, game("third").table} == {1, 2}


def test_a_semifinal_leaves_the_pool_table_as_it_was(event):
    pool, _ = stages = preliminary(event, falling(4), KNOCKOUT)
    draw_stage(stages[1], ACTOR)
    before = stage_standings(pool).rows
    report(game("semi-1"), LOWER, (3, 12))
    assert stage_standings(pool).rows == before


def test_a_reversed_quarterfinal_swaps_the_entrant_in_an_unplayed_semifinal(event):
    knockout(event, 5)
    report(game("quarter-1"), HIGHER)
    old = game("semi-1")
    correct(game("quarter-1"), LOWER)
    assert (sides("semi-1"), corrections_waiting(event)) == ((1, 5), [])
    with pytest.raises(Refusal, match="no longer in the schedule"):
        report(old, HIGHER)

    clear_result(game("quarter-1"), ACTOR, reason="Wrong table")
    assert (sides("semi-1"), Game.objects.filter(match__key="semi-1").count()) == ((1, None), 0)


def test_changing_only_the_20s_leaves_the_bracket_untouched(event):
    knockout(event, 5)
    report(game("quarter-1"), HIGHER)
    report(game("semi-1"), LOWER)
    before = list(Game.with_retired.values()), list(Match.objects.values())
    correct(game("quarter-1"), HIGHER, (7, 2))
    assert (list(Game.with_retired.values()), list(Match.objects.values())) == before
    assert corrections_waiting(event) == []


@pytest.mark.parametrize(
    ("remedy", "semifinal", "final"), [(Remedy.KEEP, (1, 4), (4, None)), (Remedy.SWAP, (1, 5), (None, None))]
)
def test_a_quarterfinal_reversed_after_the_semifinal_is_left_to_the_organiser(
    event, remedy, semifinal, final
):
    stage = knockout(event, 5)
    report(game("quarter-1"), HIGHER)
    played = report(game("semi-1"), LOWER).report
    correct(game("quarter-1"), LOWER)
    assert sides("semi-1") == (1, 4)

    (effect,) = bracket_effects(stage)
    change = effect.changes[0]
    assert (change.name, [each.number for each in change.corrected], change.scores) == (
        "Semifinal 1",
        [1, 5],
        1,
    )
    settle_correction(stage, remedy, ACTOR, fingerprint=effect.fingerprint)
    assert (sides("semi-1"), sides("final"), corrections_waiting(event)) == (semifinal, final, [])
    assert Game.with_retired.get(pk=played.game_id).result.points_b == 10

    report(game("semi-2"), HIGHER)
    assert corrections_waiting(event) == []


def test_keeping_one_reversed_match_does_not_hide_the_next(event):
    stage = knockout(event, 6)
    for key in ("quarter-1", "quarter-2", "semi-1", "semi-2"):
        report(game(key), HIGHER)
    for key in ("quarter-1", "quarter-2"):
        correct(game(key), LOWER)
        (effect,) = bracket_effects(stage)
        settle_correction(stage, Remedy.KEEP, ACTOR, fingerprint=effect.fingerprint)
    assert corrections_waiting(event) == []


def test_a_replacement_in_a_bracket_leaves_the_other_matches_alone(event):
    _, stage = preliminary(event, falling(6), replace(KNOCKOUT, intake=Intake(Take.OVERALL, 4)))
    draw_stage(stage, ACTOR)
    report(game("semi-2"), LOWER)
    replace_qualifier(stage, event.entrants.get(number=4), ACTOR)
    assert (sides("semi-1"), sides("final")) == ((1, 5), (None, 3))
    assert Game.objects.filter(pool__stage=stage).count() == 2


def test_best_of_three_starts_with_two_games_and_has_a_third_only_while_it_is_needed(event):
    stage = knockout(event, 2, final=BEST_OF_THREE)
    for number, (scheduled, score) in enumerate([(2, (6, 2)), (2, (3, 5)), (3, (6, 4))], 1):
        next_game = stage_brackets(stage)[0].matches[0].next_game
        assert (Game.objects.count(), next_game.number) == (scheduled, number)
        report(next_game, score)
    correct(game("final", 2), (5, 3))
    assert (Game.objects.count(), Match.objects.get().winner.number) == (2, 1)


def test_the_second_game_of_a_match_may_arrive_before_the_first(event):
    knockout(event, 2, final=BEST_OF_THREE)
    report(game("final", 2), (6, 2))
    assert (Game.objects.count(), Match.objects.get().winner) == (2, None)
    report(game("final", 1), (6, 2))
    assert Match.objects.get().winner.number == 1


@pytest.mark.parametrize("walkover", [False, True])
def test_a_result_cannot_be_cleared_from_under_a_match_that_has_begun(event, walkover):
    knockout(event, 5)
    report(game("quarter-1"), HIGHER)
    if walkover:
        withdraw(event.entrants.get(number=1), ACTOR)
        report(game("semi-2"), HIGHER)
    later = game("final" if walkover else "semi-1")
    report(later, rounds("a", finished=False))
    with pytest.raises(Refusal, match="A later match has begun"):
        clear_result(game("quarter-1"), ACTOR, reason="Wrong table")
    assert game("quarter-1").result.points_a == 10

    clear_result(later, ACTOR, reason="Wrong players")
    clear_result(game("quarter-1"), ACTOR, reason="Wrong table")
    assert sides("semi-1") == (1, None)


def test_a_correction_that_levels_a_match_holds_its_third_game_until_the_organiser_decides(event):
    stage = knockout(event, 3, match=BEST_OF_THREE)
    semifinal = Game.objects.first().match.key
    for number in (1, 2):
        report(game(semifinal, number), (6, 2))
    report(game("final"), rounds("a", finished=False))
    correct(game(semifinal, 2), (2, 6))
    still_open = Game.objects.exclude(result__finished=True).values_list("match__key", "number")
    assert list(still_open.all()) == [("final", 1)]

    (effect,) = bracket_effects(stage)
    settle_correction(stage, Remedy.SWAP, ACTOR, fingerprint=effect.fingerprint)
    assert list(still_open.all()) == [(semifinal, 3)]


def test_matches_wait_in_waves_for_a_board_and_come_to_someone_who_cannot_move(tournament):
    event = build.event(tournament, last_table=2)
    build.entrants(event, 8)
    stay_at_table(event.entrants.get(number=3), ACTOR, table=1)
    draw_stage(apply_format(event, (KNOCKOUT,), ACTOR)[0], ACTOR)
    places = {each.side_a.number: (each.table, each.wave) for each in Game.objects.all()}
    assert (places[3], sorted(places.values())) == ((1, 1), [(1, 1), (1, 2), (2, 1), (2, 2)])


def test_the_higher_seeds_choice_of_hammer_outlasts_other_results(event):
    knockout(event, 4)
    assert game("semi-1").first_shot == ""
    choose_hammer(game("semi-1"), Side.A, ACTOR)
    report(game("semi-2"), HIGHER)
    assert game("semi-1").first_shot == Side.B
    with pytest.raises(Refusal, match="still to be played"):
        choose_hammer(game("semi-2"), Side.A, ACTOR)


def test_a_bracket_is_read_in_the_same_number_of_queries_at_any_size(tournament):
    counts = []
    for size in (5, 20):
        stage = knockout(build.event(tournament, name=f"Of {size}"), size)
        with CaptureQueriesContext(connection) as queries:
            (bracket,) = stage_brackets(stage)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert [(heading, len(matches)) for heading, matches in bracket.columns] == [
        ("Last 32", 4),
        ("Last 16", 8),
        ("Quarterfinals", 4),
        ("Semifinals", 2),
        ("Final", 2),
    ]
    top_seed, awaited = bracket.columns[1][1][0].lines
    assert (top_seed.seed, awaited.awaited) == (1, "Winner of Last 32, match 1")


def test_finishing_gives_everyone_a_place_and_names_the_prizes(event):
    _, stage = preliminary(event, (9, 8, 7, 6, 5, 3, 3, 2), replace(KNOCKOUT, intake=Intake(Take.OVERALL, 4)))
    event.entrants.filter(number__in=[3, 8]).update(prize_groups=["Junior"])
    event.entrants.filter(number=5).update(status=Entrant.Status.DISQUALIFIED)
    draw_stage(stage, ACTOR)
    for key in ("semi-1", "semi-2", "final"):
        report(game(key), LOWER)
    with pytest.raises(Refusal, match="missing or disputed"):
        finish_event(event, ACTOR)
    report(game("third"), LOWER)
    finish_event(event, ACTOR)

    results = event_results(event)
    places = [(each.place, each.entrant.number) for each in results.placings]
    assert places == [(1, 4), (2, 3), (3, 2), (4, 1), (5, 6), (5, 7), (7, 8), (8, 5)]
    assert [each.entrant.number for each in results.podiums[0].placings] == [4, 3, 2]
    assert (results.twenties.winners[0].number, results.twenties.figure) == (1, 9)
    assert [(prize.name, prize.winners[0].number) for prize in results.groups] == [("Junior", 3)]
    assert results.final
    reopen_event(event, ACTOR)
    assert not event_results(event).final


def test_a_tie_for_the_podium_needs_a_shootout_unless_the_place_is_shared(event):
    preliminary(event, (9, 8, 8, 6, 2, 2))
    assert [[each.number for each in tie] for tie in preview_finish(event).ties] == [[2, 3]]
    with pytest.raises(Refusal, match="shootout"):
        finish_event(event, ACTOR)
    finish_event(event, ACTOR, share_places=True)
    assert [each.place for each in placings(event)] == [1, 2, 2, 4, 5, 5]


def test_a_tie_for_the_podium_of_pool_b_needs_a_shootout_too(event):
    _, classes = preliminary(event, falling(6), StagePlan("Finals", Kind.POOLS, pools=2, fill=Fill.BLOCKS))
    draw_stage(classes, ACTOR)
    for index, each in enumerate(Game.objects.without_byes().filter(pool__stage=classes)):
        report(each, (4, 4), (2**index % 29, 0) if each.pool.name == "A" else (0, 0))
    assert [[each.number for each in tie] for tie in preview_finish(event).ties] == [[4, 5, 6]]


def test_an_event_cannot_be_finished_before_its_last_stage(event):
    preliminary(event, falling(4), FINAL_POOL)
    with pytest.raises(Refusal, match="last stage has not been drawn"):
        finish_event(event, ACTOR)


def test_a_loser_who_went_home_and_is_put_through_by_a_correction_gives_a_walkover(event):
    knockout(event, 4, third_place=False)
    report(game("semi-1"), HIGHER)
    withdraw(loser := event.entrants.get(number=4), ACTOR)
    correct(game("semi-1"), LOWER)
    report(game("semi-2"), HIGHER)
    assert [each.entrant.number for each in placings(event)][:2] == [2, 4]
    assert not Game.objects.filter(match__key="final").exists()
    reinstate(loser, ACTOR)
    assert game("final").side_b == loser


def test_a_cleared_match_can_be_entered_again_although_its_loser_has_gone_home(event):
    knockout(event, 4, third_place=False)
    report(game("semi-1"), HIGHER)
    withdraw(event.entrants.get(number=4), ACTOR)
    clear_result(game("semi-1"), ACTOR, reason="Wrong card")
    assert report(game("semi-1"), (9, 7)).result.score.points == (9, 7)
