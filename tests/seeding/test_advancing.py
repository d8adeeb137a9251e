from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from exchange.archives.restoring import restore_archive
from exchange.archives.writing import write_archive
from hall.services.autoplay import play_stage
from scoring.engine.scores import Score
from scoring.models import Report
from scoring.services.desk.cards import card_of
from scoring.services.desk.checks import Keying
from scoring.services.desk.saving import save_card
from scoring.services.shootouts import record_shootout
from scoring.services.standings import stage_standings
from seeding.engine.formats import Fill, Intake, Kind, StagePlan, Take
from seeding.services.advancing.corrections import Remedy, corrections_waiting, draw_effect, settle_correction
from seeding.services.advancing.finishing import finish_event
from seeding.services.advancing.previews import preview_draw
from seeding.services.advancing.qualifying import Choices
from seeding.services.advancing.replacements import move_everyone_up, replace_qualifier
from seeding.services.advancing.stage_draws import draw_stage, undo_draw
from seeding.services.changes.tables import close_table, stay_at_table
from seeding.services.changes.withdrawals import withdraw
from seeding.services.formats.stages import apply_format, set_tiebreaks
from seeding.services.results.placings import event_results
from seeding.services.rotation.seating import publish_seats, unpublish_seats
from seeding.services.schedules.swiss import pair_next_game
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.pools import drawn, play
from tests.builders.rotations import rotation_in_play
from tests.builders.scores import correct, report
from tests.seeding.stages import (
    FINAL_POOL,
    KNOCKOUT,
    PRELIMINARY,
    TOP_FOUR,
    entrant,
    falling,
    game_of,
    line_up,
    preliminary,
    status,
)
from tournaments.errors import Refusal
from tournaments.models import AuditEntry, Entrant, Game, Pool
from tournaments.services.entrants import edit_entrant

TOP_SIXTEEN = replace(TOP_FOUR, name="Top 16", intake=Intake(Take.OVERALL, 16))


def test_confirming_draws_what_was_previewed_and_finishes_the_stage_before(event):
    first, pools = preliminary(event, falling(6), TOP_FOUR)
    preview = preview_draw(pools)
    assert [[each.entrant.number for each in pool.qualifiers] for pool in preview.pools] == [[1, 3], [2, 4]]
    assert not Pool.objects.filter(stage=pools).exists()

    assert draw_stage(pools, ACTOR, fingerprint=preview.fingerprint)
    assert line_up(pools) == [[1, 3], [2, 4]]
    assert (status(first), status(pools)) == ("finished", "published")
    assert [game.table for game in Game.objects.filter(pool__stage=pools)] == [1, 2]


def test_a_second_click_draws_nothing_more(event):
    _, pools = preliminary(event, falling(6), TOP_FOUR)
    stale = event.stages.get(pk=pools.pk)
    assert (draw_stage(pools, ACTOR), draw_stage(stale, ACTOR)) == (True, False)
    assert Game.with_retired.filter(pool__stage=pools).count() == 2
    assert AuditEntry.objects.filter(action="stage.drawn").count() == 1


def test_a_draw_that_changed_since_its_preview_is_refused(event):
    first, pools = preliminary(event, falling(6), TOP_FOUR)
    seen = preview_draw(pools).fingerprint
    correct(game_of(first, 6), (2, 6))
    with pytest.raises(Refusal, match="changed since you saw it"):
        draw_stage(pools, ACTOR, fingerprint=seen)


def test_a_draw_that_fails_midway_leaves_nothing_behind(event):
    first, swiss = preliminary(event, falling(6), StagePlan("Swiss", Kind.SWISS, games=3))
    # The seats are stored before the pairing finds the stage locked.
    event.stages.filter(pk=swiss.pk).update(locked=True)
    entries = AuditEntry.objects.count()
    with pytest.raises(Refusal, match="locked"):
        draw_stage(swiss, ACTOR)
    assert (status(first), status(swiss), AuditEntry.objects.count()) == ("published", "planned", entries)
    assert not Pool.objects.filter(stage=swiss).exists()


def test_a_missing_card_that_could_change_the_draw_holds_it_up_until_a_reason_is_given(event):
    _, pools = preliminary(event, falling(8), TOP_FOUR, missing=[7])
    with pytest.raises(Refusal, match=r"game 1, Player 007 \(#7\) v Player 008 \(#8\)"):
        draw_stage(pools, ACTOR)
    assert line_up(pools) == []

    draw_stage(pools, ACTOR, reason="Both have left")
    assert "(#8): Both have left" in AuditEntry.objects.get(action="stage.drawn").text


def two_game_preliminary(event, second_games):
    """Entrants 1 to 4 each beat one of 5 to 8 by 8–0. Then 1 meets 2, 3 meets 4, 5 meets 6 and 7 meets 8."""
    field = build.entrants(event, 8)
    games = [(1, n + 1, field[n], field[n + 4]) for n in range(4)]
    games += [(2, n + 1, field[2 * n], field[2 * n + 1]) for n in range(4)]
    pool = build.pool_in_play(event, field, games)
    stages = apply_format(event, (PRELIMINARY, FINAL_POOL), ACTOR)
    for game, score in zip(pool.games.all(), [(8, 0)] * 4 + second_games, strict=True):
        if score:
            report(game, score)
    return stages


def test_a_missing_card_that_can_change_nothing_can_be_entered_after_the_draw(event):
    first, final = two_game_preliminary(event, [(5, 3), (6, 2), (4, 4), None])
    preview = preview_draw(final)
    assert (preview.deciding, len(preview.can_wait)) == ([], 1)
    draw_stage(final, ACTOR)
    report(preview.can_wait[0], (8, 0))
    assert stage_standings(first).rows[4].points == 8
    assert corrections_waiting(event) == []


def test_the_last_qualifier_is_only_provisional_while_a_rival_has_a_game_to_come(event):
    first, final = two_game_preliminary(event, [(5, 3), (8, 0), (4, 4), None])
    states = {row.entrant.number: row.outlook.state for row in stage_standings(first).rows}
    assert (states[2], states[4], states[7]) == ("clinched", "provisional", "chasing")
    assert [game.side_a.number for game in preview_draw(final).deciding] == [7]


def test_a_dispute_holds_up_the_draw_only_if_one_of_its_scores_would_change_it(event):
    first, final = two_game_preliminary(event, [(5, 3), (8, 0), (4, 4), (5, 3)])
    fifth, seventh = Game.objects.filter(pool__stage=first, number=2)[2:]
    report(fifth, (5, 3))
    report(seventh, (8, 0), (9, 0))
    preview = preview_draw(final)
    assert (preview.deciding, preview.can_wait) == ([seventh], [fifth])


def test_a_tie_at_the_cut_waits_for_a_shootout(event):
    first, final = preliminary(event, (9, 8, 7, 6, 6, 1), FINAL_POOL)
    with pytest.raises(Refusal, match=r"must first separate Player 004 \(#4\), Player 005"):
        draw_stage(final, ACTOR, reason="In a hurry")
    record_shootout(first, ACTOR, places={entrant(first, 5): 1, entrant(first, 4): 2}, coin_toss=True)
    draw_stage(final, ACTOR)
    assert line_up(final) == [[1, 2, 3, 5]]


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


@pytest.fixture
def ninth_drops_to_nineteenth(event):
    first, pools = preliminary(event, (*falling(19), 1), TOP_SIXTEEN)
    draw_stage(pools, ACTOR)
    correct(game_of(first, 9), (4, 4), (2, 21))
    return pools


def test_a_correction_offers_the_place_to_the_former_seventeenth(event, ninth_drops_to_nineteenth):
    pools = ninth_drops_to_nineteenth
    assert line_up(pools)[0] == [1, 3, 5, 7, 9, 11, 13, 15]
    effect = draw_effect(pools)
    assert [(out.number, heir.number) for out, heir in effect.swaps] == [(9, 17)]

    settle_correction(pools, Remedy.SWAP, ACTOR, fingerprint=effect.fingerprint)
    assert line_up(pools) == [[1, 3, 5, 7, 17, 11, 13, 15], [2, 4, 6, 8, 10, 12, 14, 16]]
    assert corrections_waiting(event) == []
    with pytest.raises(Refusal, match="has been decided"):
        settle_correction(pools, Remedy.REDRAW, ACTOR, fingerprint=effect.fingerprint)


@pytest.mark.parametrize(
    ("remedy", "pool"),
    [(Remedy.KEEP, [1, 3, 5, 7, 9, 11, 13, 15]), (Remedy.REDRAW, [1, 3, 5, 7, 10, 12, 14, 16])],
)
def test_after_a_correction_the_draw_can_be_kept_or_made_again(
    event, ninth_drops_to_nineteenth, remedy, pool
):
    pools = ninth_drops_to_nineteenth
    settle_correction(pools, remedy, ACTOR, fingerprint=draw_effect(pools).fingerprint)
    assert (line_up(pools)[0], corrections_waiting(event)) == (pool, [])


@pytest.mark.parametrize(
    "plan",
    [replace(FINAL_POOL, pools=2, fill=Fill.RANDOM), replace(KNOCKOUT, intake=Intake(Take.OVERALL, 4))],
)
def test_undoing_a_draw_keeps_its_scores_for_when_it_is_drawn_again(event, plan):
    first, second = preliminary(event, falling(6), plan)
    draw_stage(second, ACTOR)
    play_stage(second, ACTOR, Random(1))
    games = Game.objects.filter(pool__stage=second)
    played = set(games.values_list("pk", "result__points_a"))

    undo_draw(second, ACTOR)
    assert (status(first), line_up(second), games.count()) == ("published", [], 0)
    apply_format(event, (PRELIMINARY,), ACTOR)
    _, second = apply_format(event, (PRELIMINARY, plan), ACTOR)

    draw_stage(second, ACTOR)
    assert set(games.values_list("pk", "result__points_a")) == played


def test_a_stage_cannot_be_undone_or_edited_from_under_the_next(event):
    _, pools, knockout = preliminary(event, falling(6), FINAL_POOL, KNOCKOUT)
    with pytest.raises(Refusal, match="Top 4 has to be played"):
        draw_stage(knockout, ACTOR)
    draw_stage(pools, ACTOR)
    draw_stage(knockout, ACTOR, reason="No time")
    with pytest.raises(Refusal, match="Undo the draw after it"):
        undo_draw(pools, ACTOR)
    with pytest.raises(Refusal, match="its format is fixed"):
        apply_format(event, (PRELIMINARY, TOP_FOUR, KNOCKOUT), ACTOR)


def test_first_pools_spread_the_strong_and_play_in_waves_on_too_few_boards(tournament):
    event = build.event(tournament, first_table=5, last_table=7)
    build.entrants(event, 8)
    (stage,) = apply_format(event, (replace(PRELIMINARY, pools=2),), ACTOR)
    draw_stage(stage, ACTOR)
    assert line_up(stage) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    places = Game.objects.filter(number=1).values_list("table", "wave")
    assert sorted(places) == [(5, 1), (6, 1), (7, 1), (7, 2)]


A_AND_B = replace(TOP_FOUR, intake=Intake(Take.OVERALL, 6), fill=Fill.BLOCKS)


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


def test_each_undo_gives_back_the_number_of_games_that_the_format_last_asked_for(event):
    build.entrants(event, 4)
    for games in (5, 6):
        (stage,) = apply_format(event, (StagePlan("Swiss", Kind.SWISS, games=games),), ACTOR)
        draw_stage(stage, ACTOR)
        undo_draw(stage, ACTOR)
        assert stage.games == games


@pytest.mark.parametrize("remedy", [Remedy.SWAP, Remedy.REDRAW])
def test_whoever_a_correction_puts_through_has_no_game_against_someone_who_has_left(event, remedy):
    first, stage = preliminary(event, falling(6), FINAL_POOL)
    draw_stage(stage, ACTOR)
    play(stage, through=2)
    withdraw(leaver := entrant(stage, 1), ACTOR)
    correct(game_of(first, 4), (4, 4), (28, 0))
    settle_correction(stage, remedy, ACTOR, fingerprint=draw_effect(stage).fingerprint)
    games = Game.objects.without_byes().filter(pool__stage=stage).of(leaver)
    assert [(game.side_a.number + game.side_b.number, game.result.finished) for game in games] == [(4, True)]


def test_the_preview_says_who_would_go_where_by_each_way_of_filling_a_place(organiser_client, event):
    _, stage = preliminary(event, falling(8), A_AND_B)
    page = organiser_client.get(reverse("seeding:advance", args=[stage.pk]), {"seed": 1, "gone": 2})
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
    address = reverse("seeding:replace_qualifier", args=[stage.pk, 2])
    assert "Move them up" in organiser_client.get(address).text
    organiser_client.post(address, {"move_up": ""})
    assert (line_up(stage), corrections_waiting(event)) == ([[1, 4, 3], [7, 5, 6]], [])
    assert others < set(games.all())

    report(Game.objects.without_byes().filter(pool__stage=stage, pool__name="B").first(), (6, 2))
    with pytest.raises(Refusal, match="no score yet"):
        move_everyone_up(stage, entrant(stage, 1), ACTOR)


def test_tie_breaks_can_be_corrected_until_the_next_stage_is_drawn(organiser_client, event):
    first, pools = preliminary(event, falling(6), TOP_FOUR)
    address = reverse("seeding:tiebreaks", args=[first.pk])
    assert address in organiser_client.get(reverse("seeding:format", args=[event.pk])).text
    assert "Tie-breaks of Preliminary" in organiser_client.get(address).text
    organiser_client.post(address, {"tiebreak_1": "points"})
    assert {row.rank for row in stage_standings(event.stages.first()).rows} == {1}

    with pytest.raises(Refusal, match="Choose the criteria"):
        set_tiebreaks(first, ["height"], ACTOR)
    set_tiebreaks(first, ["points", "twenties"], ACTOR)
    draw_stage(pools, ACTOR)
    with pytest.raises(Refusal, match="Undo the draw after it"):
        set_tiebreaks(first, ["points"], ACTOR)


def test_new_numbers_are_not_taken_for_a_correction_of_who_qualified(event):
    _, pools = preliminary(event, falling(8), TOP_FOUR)
    draw_stage(pools, ACTOR, Choices(1, gone=frozenset({1})))
    edit_entrant(event.entrants.get(number=1), ACTOR, number=101)
    edit_entrant(event.entrants.get(number=2), ACTOR, number=102)
    assert corrections_waiting(event) == []


def test_a_stage_that_is_put_back_in_play_avoids_a_table_that_has_closed_since(event):
    first, pools = preliminary(event, falling(6), TOP_FOUR, missing=[5])
    draw_stage(pools, ACTOR, reason="The card is lost")
    close_table(event, 3, ACTOR)
    undo_draw(pools, ACTOR)
    assert game_of(first, 5).table == 4


@pytest.mark.parametrize("plan", [FINAL_POOL, replace(KNOCKOUT, intake=Intake(Take.OVERALL, 4))])
def test_a_draw_made_again_says_that_its_scores_would_return_and_can_start_afresh(
    organiser_client, event, plan
):
    _, stage = preliminary(event, falling(6), plan)
    draw_stage(stage, ACTOR)
    play_stage(stage, ACTOR, Random(1))
    scored = Game.objects.filter(pool__stage=stage, result__isnull=False)
    count, reports = scored.count(), set(Report.objects.all())
    undo_draw(stage, ACTOR)

    address = reverse("seeding:advance", args=[stage.pk])
    page = organiser_client.get(address).text
    assert f"{count} of these games have scores from the earlier draw." in page
    assert ('name="keep_scores" checked' in page, status(stage)) == (True, "planned")
    organiser_client.post(address, {"fingerprint": ""})
    assert (status(stage), scored.count()) == ("published", 0)
    assert reports < set(Report.objects.all())


def key_card(stage, number, points, twenties):
    (line,) = card_of(stage, entrant(stage, number)).played
    keying = Keying(f"card {number}", {line.game.pk: Score(points, (twenties, None))})
    save_card(stage, entrant(stage, number), ACTOR, keying)


def test_a_card_that_alone_has_its_owners_twenties_holds_up_the_draw_and_the_prizes(organiser_client, event):
    first, final = preliminary(event, falling(6), FINAL_POOL, missing=[1])
    key_card(first, 2, (4, 4), 29)
    assert (
        "1 card could change this draw"
        in organiser_client.get(reverse("seeding:advance", args=[final.pk])).text
    )
    with pytest.raises(Refusal, match="the 20s on the card of Player 001"):
        draw_stage(final, ACTOR)

    draw_stage(final, ACTOR, reason="They took it home")
    play_stage(final, ACTOR, Random(1))
    assert "Card in Preliminary" in organiser_client.get(reverse("seeding:finish", args=[event.pk])).text
    with pytest.raises(Refusal, match="the 20s on the card of Player 001"):
        finish_event(event, ACTOR, share_places=True)


def test_a_card_whose_twenties_decide_nothing_does_not_hold_up_the_draw(event):
    first, final = preliminary(event, falling(6), FINAL_POOL, missing=[1])
    key_card(first, 2, (0, 8), 0)
    assert draw_stage(final, ACTOR)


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


def test_an_event_is_finished_without_a_last_stage_that_was_begun_and_undone(organiser_client, event):
    _, second = preliminary(event, falling(6), FINAL_POOL)
    draw_stage(second, ACTOR)
    report(abandoned := game_of(second, 1), (8, 0))
    undo_draw(second, ACTOR)

    apply_format(event, (PRELIMINARY,), ACTOR)
    finish_event(event, ACTOR)

    copy = restore_archive(write_archive(event.tournament), build.user(), file_name="a.twenties").events.get()
    for each in (event, copy):
        results = event_results(each)
        assert results.final
        assert [placing.entrant.number for placing in results.podiums[0].placings] == [1, 2, 3]
        assert Report.objects.filter(game__pool__stage__event=each).count() == 4
    assert "8–0" in organiser_client.get(reverse("scoring:game", args=[abandoned.pk])).text


@pytest.mark.parametrize("kind", [Kind.POOLS, Kind.SWISS])
@pytest.mark.parametrize(("keep_scores", "ranks"), [(True, [1, 2]), (False, [1, 1])])
def test_a_shootout_goes_with_the_scores_that_led_to_it(event, kind, keep_scores, ranks):
    stage, (a, b) = drawn(event, 2, kind=kind, games=1)
    play(stage, score=(4, 4))
    record_shootout(stage, ACTOR, places={a: 1, b: 2})
    undo_draw(stage, ACTOR)
    draw_stage(stage, ACTOR, keep_scores=keep_scores)
    play(stage, score=(4, 4))
    assert [row.rank for row in stage_standings(stage).rows] == ranks


def test_a_rotation_that_is_played_afresh_has_no_shootout_yet(event):
    stage = rotation_in_play(event, 2, games=1)
    play(stage, score=(4, 4))
    record_shootout(stage, ACTOR, places={entrant(stage, 1): 1, entrant(stage, 2): 2})
    unpublish_seats(stage, ACTOR)
    publish_seats(stage, ACTOR, keep_scores=False)
    assert not stage.shootouts.exists()
