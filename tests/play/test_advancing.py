from dataclasses import replace
from random import Random
from unittest.mock import Mock

import pytest
from django.urls import reverse

from play.advancing.services.finishing import finish_event
from play.advancing.services.previews import preview_draw
from play.advancing.services.qualifying import Choices
from play.advancing.services.stage_draws import draw_stage
from play.changes.services.withdrawals import withdraw
from play.corrections.effects import Remedy, corrections_waiting, draw_effect, settle_correction
from play.rehearsal.autoplay import play_stage
from play.scorekeeping.saving_cards import save_card
from scoring.engine.scores import Score
from scoring.services.desk.cards import card_of
from scoring.services.desk.checks import Keying
from scoring.services.shootouts import record_shootout
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import Intake, Kind, StagePlan, Take
from seeding.formats.services.stages import apply_format, set_tiebreaks
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.pools import play
from tests.builders.scores import correct, report
from tests.builders.stages import (
    FINAL_POOL,
    PRELIMINARY,
    TOP_FOUR,
    entrant,
    falling,
    game_of,
    line_up,
    preliminary,
    status,
)
from tournaments.entries.services.entrants import edit_entrant
from tournaments.errors import Refusal
from tournaments.models import AuditEntry, Game, Pool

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


def test_a_draw_that_fails_midway_leaves_nothing_behind(event, monkeypatch):
    first, swiss = preliminary(event, falling(6), StagePlan("Swiss", Kind.SWISS, games=3))
    # The seats are stored before the games.
    monkeypatch.setattr(Game.with_retired, "bulk_create", Mock(side_effect=MemoryError))
    entries = AuditEntry.objects.count()
    with pytest.raises(MemoryError):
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


def test_first_pools_spread_the_strong_and_play_in_waves_on_too_few_boards(tournament):
    event = build.event(tournament, first_table=5, last_table=7)
    build.entrants(event, 8)
    (stage,) = apply_format(event, (replace(PRELIMINARY, pools=2),), ACTOR)
    draw_stage(stage, ACTOR)
    assert line_up(stage) == [[1, 4, 5, 8], [2, 3, 6, 7]]
    places = Game.objects.filter(number=1).values_list("table", "wave")
    assert sorted(places) == [(5, 1), (6, 1), (7, 1), (7, 2)]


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


def key_card(stage, number, points, twenties):
    (line,) = card_of(stage, entrant(stage, number)).played
    keying = Keying(f"card {number}", {line.game.pk: Score(points, (twenties, None))})
    save_card(stage, entrant(stage, number), ACTOR, keying)


def test_a_card_that_alone_has_its_owners_twenties_holds_up_the_draw_and_the_prizes(organiser_client, event):
    first, final = preliminary(event, falling(6), FINAL_POOL, missing=[1])
    key_card(first, 2, (4, 4), 29)
    assert (
        "1 card could change this draw" in organiser_client.get(reverse("play:advance", args=[final.pk])).text
    )
    with pytest.raises(Refusal, match="the 20s on the card of Player 001"):
        draw_stage(final, ACTOR)

    draw_stage(final, ACTOR, reason="They took it home")
    play_stage(final, ACTOR, Random(1))
    assert "Card in Preliminary" in organiser_client.get(reverse("play:finish", args=[event.pk])).text
    with pytest.raises(Refusal, match="the 20s on the card of Player 001"):
        finish_event(event, ACTOR, share_places=True)


def test_a_card_whose_twenties_decide_nothing_does_not_hold_up_the_draw(event):
    first, final = preliminary(event, falling(6), FINAL_POOL, missing=[1])
    key_card(first, 2, (0, 8), 0)
    assert draw_stage(final, ACTOR)
