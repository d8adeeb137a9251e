"""Taking a draw back, and what becomes of its scores."""

from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from exchange.archives.restoring import restore_archive
from exchange.archives.writing import write_archive
from play.advancing.services.finishing import finish_event
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.changes.services.tables import close_table
from play.placings.results import event_results
from play.rehearsal.autoplay import play_stage
from play.rotation.services.publishing import publish_seats, unpublish_seats
from scoring.models import Report
from scoring.services.shootouts import record_shootout
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import Fill, Intake, Kind, StagePlan, Take
from seeding.formats.services.stages import apply_format
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.pools import drawn, play
from tests.builders.rotations import rotation_in_play
from tests.builders.scores import report
from tests.builders.stages import (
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
from tournaments.models import Game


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


def test_each_undo_gives_back_the_number_of_games_that_the_format_last_asked_for(event):
    build.entrants(event, 4)
    for games in (5, 6):
        (stage,) = apply_format(event, (StagePlan("Swiss", Kind.SWISS, games=games),), ACTOR)
        draw_stage(stage, ACTOR)
        undo_draw(stage, ACTOR)
        assert stage.games == games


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

    address = reverse("play:advance", args=[stage.pk])
    page = organiser_client.get(address).text
    assert f"{count} of these games have scores from the earlier draw." in page
    assert ('name="keep_scores" checked' in page, status(stage)) == (True, "planned")
    organiser_client.post(address, {"fingerprint": ""})
    assert (status(stage), scored.count()) == ("published", 0)
    assert reports < set(Report.objects.all())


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
    assert "8–0" in organiser_client.get(reverse("play:game", args=[abandoned.pk])).text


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
