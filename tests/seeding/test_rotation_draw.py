"""Drawing, adjusting and publishing the seats of a rotation."""

import pytest
from django.urls import reverse

from play.changes.services.early_finish import finish_after
from play.changes.services.tables import close_table
from play.rotation.services.publishing import publish_seats, unpublish_seats
from scoring.services.standings import stage_standings
from seeding.rotation.services import seating
from seeding.rotation.services.adjustments import draw_notes, pin_seats, swap_seats
from seeding.rotation.services.seat_plans import SeatPlan
from seeding.rotation.services.seating import DrawOptions, draw_seats
from tests.builders import build, rotations, scores
from tests.builders.build import ACTOR
from tests.seeding.verifier import faults_in, rows_of
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game, Stage

WCC = DrawOptions(method="wcc", seed=7)


def test_a_draw_is_private_until_it_is_published(tournament):
    stage = rotations.planned(tournament, 24, games=6)
    draw_seats(stage, ACTOR, WCC)
    assert (stage.status, stage.seed, Game.objects.count(), tournament.published) == ("drawn", 7, 0, False)

    publish_seats(stage, ACTOR)
    publish_seats(stage, ACTOR)

    tournament.refresh_from_db()
    assert (stage.status, Game.objects.count(), tournament.published) == ("published", 72, True)
    assert stage.pools.get().cuts == [16]


def test_games_use_the_halls_table_numbers_and_leave_out_a_closed_table(tournament):
    stage = rotations.planned(tournament, 8, games=3, first_table=41)
    close_table(stage.event, 42, ACTOR)
    draw_seats(stage, ACTOR, WCC)
    publish_seats(stage, ACTOR)
    pool = stage.pools.get()
    assert pool.tables == [41, 43, 44, 45]
    assert faults_in(rows_of(pool), pool.tables) == []


def test_the_same_seed_gives_the_same_seats_and_another_does_not(tournament):
    stage = rotations.planned(tournament, 24, games=6)
    draws = []
    for seed in (1, 2, 1):
        draw_seats(stage, ACTOR, DrawOptions(method="wcc", seed=seed))
        draws.append(rotations.seating(stage))
    assert draws[0] == draws[2] != draws[1]


def test_only_those_who_can_play_are_seated(tournament):
    stage = rotations.planned(tournament, 10, games=2)
    entrants = stage.event.entrants
    entrants.filter(number=1).update(status=Entrant.Status.WAITLISTED)
    entrants.filter(number=2).update(status=Entrant.Status.WITHDRAWN)
    entrants.filter(number=3).update(attendance=Entrant.Attendance.ABSENT)
    draw_seats(stage, ACTOR, WCC)
    assert sorted(each.number for each in rotations.seating(stage).values()) == [4, 5, 6, 7, 8, 9, 10]


def test_swapped_seats_survive_another_draw_when_pinned(tournament):
    stage = rotations.planned(tournament, 24, games=6)
    draw_seats(stage, ACTOR, WCC)
    before = rotations.seating(stage)
    one, other = before[1, "up"], before[5, "down"]

    swap_seats(stage, [one.pk, other.pk], ACTOR)
    assert rotations.seating(stage) == before | {(1, "up"): other, (5, "down"): one}

    pin_seats(stage, [one.pk, other.pk], ACTOR)
    draw_seats(stage, ACTOR, DrawOptions(method="wcc", seed=8))
    after = rotations.seating(stage)
    assert (after[1, "up"], after[5, "down"]) == (other, one)


def test_the_preview_warns_of_a_promise_that_a_swap_broke(tournament):
    stage = rotations.planned(tournament, 40)
    draw_seats(stage, ACTOR, WCC)
    assert draw_notes(SeatPlan.of(stage)) == []

    best, last = stage.event.entrants.get(number=1), rotations.seating(stage)[20, "up"]
    swap_seats(stage, [best.pk, last.pk], ACTOR)

    assert "seeds_at_the_top" in [note.code for note in draw_notes(SeatPlan.of(stage))]


def test_a_draw_cannot_be_published_after_the_entries_changed(tournament):
    stage = rotations.planned(tournament, 8, games=3)
    draw_seats(stage, ACTOR, WCC)
    build.entrants(stage.event, ["Bo Kim"])
    with pytest.raises(Refusal, match="Bo Kim"):
        publish_seats(stage, ACTOR)


def test_a_draw_is_dropped_if_the_entries_change_while_it_is_worked_out(tournament):
    stage = rotations.planned(tournament, 8, games=3)

    def withdraw_someone(fraction):
        stage.event.entrants.filter(number=1).update(status=Entrant.Status.WITHDRAWN)

    with pytest.raises(Refusal, match="changed while"):
        draw_seats(stage, ACTOR, WCC, progress=withdraw_someone)
    assert rotations.seating(stage) == {}


def test_too_few_tables_are_refused_with_the_numbers(tournament):
    stage = rotations.planned(tournament, 24, games=6, last_table=10)
    with pytest.raises(Refusal, match="24 entrants need 12 tables, and Competitive Singles has 10"):
        draw_seats(stage, ACTOR, WCC)


def test_taking_a_draw_back_keeps_its_scores_for_the_same_seats(tournament):
    stage = rotations.published(tournament, 8, games=3)
    game = Game.objects.first()
    scores.report(game, (6, 2))
    with pytest.raises(Refusal, match="is published"):
        draw_seats(stage, ACTOR, WCC)

    unpublish_seats(stage, ACTOR)
    assert not Game.objects.exists()
    seating.discard_draw(stage, ACTOR)
    draw_seats(stage, ACTOR, DrawOptions(method="wcc", seed=1))
    publish_seats(stage, ACTOR)

    assert stage_standings(stage).row_of(game.side_a_id).points == 6


@pytest.mark.parametrize(("choice", "kind", "games"), [({"games": 6}, "rotation", 6), ({}, "pools", None)])
def test_a_small_field_is_offered_fewer_games_or_a_round_robin(
    organiser_client, tournament, choice, kind, games
):
    stage = rotations.planned(tournament, 12)
    page = organiser_client.get(reverse("play:draw", args=[stage.pk])).text
    assert "Play 6 games" in page
    assert "Play a round robin instead" in page

    organiser_client.post(reverse("play:fit_small_field", args=[stage.pk]), choice)

    assert Stage.objects.values_list("kind", "games").get(pk=stage.pk) == (kind, games)


def test_a_name_to_keep_apart_must_be_one_entrant(organiser_client, tournament):
    stage = rotations.planned(tournament, ["Pat Morrow", "Pat Morrow", "Ann Lee", "Bo Kim"], games=2)
    form = {"method": "wcc", "pattern": "doubles", "start": "best", "apart": "ann lee, Pat Morrow"}
    page = organiser_client.post(reverse("play:draw", args=[stage.pk]), form).text
    assert "could be Pat Morrow (#1), Pat Morrow (#2)" in page
    assert "ann lee, Pat Morrow</textarea>" in page


@pytest.mark.parametrize("discard", [False, True])
def test_a_new_draw_is_not_cut_short_by_the_early_finish_of_the_last(tournament, discard):
    stage = rotations.published(tournament, 8, games=3)
    finish_after(stage, 1, ACTOR)
    unpublish_seats(stage, ACTOR)
    if discard:
        seating.discard_draw(stage, ACTOR)
    draw_seats(stage, ACTOR, WCC)
    publish_seats(stage, ACTOR)
    assert (stage.finished_early, stage.games, Game.objects.count()) == (False, 3, 12)


def test_a_game_that_recurs_by_chance_in_a_new_draw_is_named_and_can_be_played_afresh(
    organiser_client, event
):
    stage = rotations.rotation_in_play(event, 8, games=4)
    rotations.play(stage, [1, 2, 3, 4])
    organiser_client.post(reverse("play:step_back", args=[stage.pk]))
    draw_seats(stage, ACTOR, DrawOptions(method="random", seed=2))
    page = organiser_client.get(reverse("play:draw", args=[stage.pk]))
    recurring = len(page.context["old_scores"].returning)
    assert "from the earlier draw" in page.text
    assert 'name="keep_scores" checked' in page.text

    organiser_client.post(reverse("play:publish_seats", args=[stage.pk]))
    scored = Game.with_retired.filter(result__isnull=False)
    assert (recurring > 0, scored.count()) == (True, 0)


def test_the_draw_page_says_beforehand_that_there_are_too_few_tables(organiser_client, tournament):
    stage = rotations.planned(tournament, 8, games=3, first_table=1, last_table=3)
    page = organiser_client.get(reverse("play:draw", args=[stage.pk])).text
    assert "8 entrants need 4 tables, and the event has 3." in page


def test_a_no_show_in_unpublished_seats_is_no_reason_to_draw_again(organiser_client, event):
    stage = rotations.drawn_rotation(event, 8)
    event.entrants.filter(number=1).update(attendance="absent")
    assert "so draw again" not in organiser_client.get(reverse("play:draw", args=[stage.pk])).text
