"""Progressive doubles, from the draw to the files."""

import json
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from django.urls import reverse

from exchange.archives.writing import write_archive
from exchange.exports import notation
from exchange.exports.editions import Edition
from hall.paper.scorecards import scorecards
from play.advancing.services.previews import preview_draw
from play.advancing.services.qualifying import Choices
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.changes.services.forfeits import forfeit_game
from play.changes.services.late_entries import add_stand_in, register_late, undo_late_entry
from play.changes.services.withdrawals import reinstate, withdraw
from play.day.facts import Facts
from play.day.recorded import record_played_stage
from play.placings.results import event_results
from play.rehearsal.autoplay import open_next, play_stage
from scoring.services.desk.cards import pile_of
from scoring.services.games import rules_of
from scoring.services.rulings import clear_result
from scoring.services.standings import stage_standings
from seeding.formats.engine.estimates import estimate
from seeding.formats.engine.formats import Fill, FormatError, Intake, Take
from seeding.formats.engine.sentences import describe
from seeding.formats.services.stages import apply_format, format_of
from seeding.pairing.draws import DrawnPool, Pairing, Place
from tests.builders import build, scores
from tests.builders.build import ACTOR
from tests.builders.editor import typed
from tests.builders.partners import PROGRESSIVE, Evening, spread
from tests.builders.pools import ROUND_ROBIN, drawn, games_in, play, row, schedule
from tests.exchange.test_archives import restore
from tournaments.errors import Refusal
from tournaments.line_ups import side_names
from tournaments.services.transactions import changing

pytestmark = pytest.mark.django_db


def evening(stage, **conditions):
    return Evening((game.number, *game.line_up_ids) for game in games_in(stage).filter(**conditions))


def assert_settled(stage):
    """Laying the stage out again would change nothing."""
    laid = Facts.of(stage.event).layout_of(stage).games
    assert {
        (game.stored and game.stored.id, game.pairing.number, game.pairing.table) for game in laid
    } == set(games_in(stage).values_list("id", "number", "table"))


def test_the_excelling_eight_of_2019(event):
    names = ["Ana", "Bram", "Cleo", "Dov", "Esme", "Finn", "Gita", "Hugo"]
    ids = {each.name[0]: each.pk for each in build.entrants(event, names)}
    card = [
        "AB2CD",
        "EF2GH",
        "AE4FB",
        "HD4GC",
        "AC4GE",
        "FH6DB",
        "EC6FD",
        "HB4GA",
        "AH6FC",
        "ED6GB",
        "AF8GD",
        "EB3HC",
        "AD4EH",
        "GF2CB",
    ]
    games = tuple(
        Pairing(index // 2 + 1, (ids[a], ids[b]), (ids[c], ids[d]), index % 2 + 1)
        for index, (a, b, _points, c, d) in enumerate(card)
    )
    (stage,) = apply_format(event, (PROGRESSIVE,), ACTOR)
    with changing(event.tournament, ACTOR) as change:
        (stored,) = record_played_stage(
            stage, [DrawnPool("A", (1, 2), tuple(map(Place, ids.values())), games)]
        )
        change.settle()
        change.unsettle(event)
    for game, line in zip(stored, card, strict=True):
        scores.report(games_in(stage).get(pk=game.pk), (int(line[2]), 8 - int(line[2])), may_correct=True)
    table = " ".join(f"{each.entrant.name[0]}{each.points}" for each in stage_standings(stage).rows)
    assert table == "H35 C33 A32 E29 F26 D24 B23 G22"


def test_both_partners_earn_the_sides_score_and_its_correction(event):
    stage, _entrants = drawn(event, 5, PROGRESSIVE)
    game = games_in(stage).without_byes().first()

    def earned():
        return [
            [(row(stage, each).points, row(stage, each).twenties) for each in side] for side in game.line_ups
        ]

    scores.report(game, (6, 2), (40, 3))
    assert earned() == [[(6, 40)] * 2, [(2, 3)] * 2]
    scores.correct(game, (1, 7), (0, 9))
    assert earned() == [[(1, 0)] * 2, [(7, 9)] * 2]
    clear_result(game, ACTOR, reason="Wrong table")
    forfeit_game(game.partner_b, ACTOR, number=1)
    assert earned() == [[(8, 0)] * 2, [(0, 0)] * 2]
    assert rules_of(stage).discs == 12


@pytest.mark.parametrize(("size", "two_against_one"), [(8, False), (9, False), (8, True)])
def test_the_others_play_on_when_someone_leaves_and_undo_brings_everything_back(event, size, two_against_one):
    stage, entrants = drawn(event, size, PROGRESSIVE, games=5, two_against_one=two_against_one)
    play(stage, 2)
    before, leaver = schedule(stage), entrants[0]
    withdraw(leaver, ACTOR)
    later = evening(stage, number__gt=2)
    assert later.people == {each.pk for each in entrants[1:]}
    assert [later.shape(n) for n in (3, 4, 5)] == [
        [4, 4] if size == 9 else [4, 3] if two_against_one else [4, 1, 1, 1]
    ] * 3
    assert max(evening(stage).partners().values()) == 1
    assert row(stage, leaver).rank is None
    assert_settled(stage)
    reinstate(leaver, ACTOR)
    assert schedule(stage) == before


def test_a_latecomer_plays_at_once_and_can_be_taken_out_again(event):
    stage, _entrants = drawn(event, 7, PROGRESSIVE, games=5)
    play(stage, 2)
    before = schedule(stage)
    late = register_late(event, "Ivy Late", ACTOR).entrant
    assert [game.number for game in games_in(stage).without_byes().of(late)] == [3, 4, 5]
    assert len(set(games_in(stage).filter(number=3).values_list("table", "wave"))) == 2
    assert not games_in(stage).filter(wave=2).exists()
    assert row(stage, late).games_missed == 2
    undo_late_entry(late, ACTOR)
    assert schedule(stage) == before


def test_someone_who_stepped_out_comes_back_without_losing_anyone_a_score(event):
    stage, entrants = drawn(event, 9, PROGRESSIVE, games=7)
    play(stage, 1)
    withdraw(entrants[0], ACTOR)
    play(stage, 3)
    scores.report(games_in(stage).without_byes().filter(number=4).first(), (4, 4))
    scored = set(games_in(stage).exclude(result=None).values_list("id", "number", "table"))
    reinstate(entrants[0], ACTOR)
    assert set(games_in(stage).exclude(result=None).values_list("id", "number", "table")) == scored
    assert not games_in(stage).without_byes().filter(number__lt=4, result=None).exists()
    assert games_in(stage).without_byes().of(entrants[0]).filter(number__gt=4).count() == 3
    for number in range(4, 8):
        play(stage, number)
        assert_settled(stage)


def test_walking_out_of_a_game_gives_the_seat_to_whoever_sat_out(event):
    stage, _entrants = drawn(event, 5, PROGRESSIVE)
    play(stage, 1)
    game = games_in(stage).without_byes().get(number=2)
    scores.report(game, scores.rounds("a", finished=False))
    withdraw(game.partner_a, ACTOR)
    assert evening(stage).shape(2) == [4]
    assert_settled(stage)


def test_a_stand_in_makes_up_a_table(event):
    stage, _entrants = drawn(event, 7, PROGRESSIVE)
    add_stand_in(event, ACTOR)
    assert set(evening(stage).opponents().values()) == {2}
    with pytest.raises(Refusal, match="Nobody has a bye"):
        add_stand_in(event, ACTOR)


def test_a_new_draw_keeps_the_scores_even_with_a_latecomer_in_it(event):
    stage, _entrants = drawn(event, 8, PROGRESSIVE, games=4)
    play(stage, 1)
    register_late(event, "Ivy Late", ACTOR)
    play(stage, 2)
    scored = set(games_in(stage).exclude(result=None).values_list("id", "number"))
    undo_draw(stage, ACTOR)
    draw_stage(stage, ACTOR, Choices(seed=2))
    assert set(games_in(stage).exclude(result=None).values_list("id", "number")) == scored
    assert max(evening(stage).partners().values()) == 1
    assert_settled(stage)


def test_owen_sound_2022_plays_in_groups_of_eleven_and_then_in_new_groups_by_points(event):
    morning = replace(PROGRESSIVE, games=7, pools=4, two_against_one=True)
    build.entrants(event, 44)
    first, second = apply_format(event, (morning, replace(morning, games=1, fill=Fill.BLOCKS)), ACTOR)
    random = Random(1)
    open_next(first, ACTOR, random)
    assert [pool.tables for pool in first.pools.all()] == [[1, 2, 3], [4, 5, 6], [7, 8, 9], [10, 11, 12]]
    for pool in first.pools.all():
        group = evening(first, pool=pool)
        assert [group.shape(number) for number in range(1, 8)] == [[4, 4, 3]] * 7
        assert (max(group.partners().values()), spread(group.unpartnered())) == (1, 1)
    play_stage(first, ACTOR, random)
    open_next(second, ACTOR, random)
    points = {each.id: each.points for each in stage_standings(first).rows}
    groups = [[points[each] for each in evening(second, pool=pool).people] for pool in second.pools.all()]
    assert all(min(higher) >= max(lower) for higher, lower in pairwise(groups))


def test_it_can_decide_an_event_after_a_round_robin(event):
    build.entrants(event, 6)
    final = replace(PROGRESSIVE, intake=Intake(Take.OVERALL, 4))
    stages, random = apply_format(event, (replace(ROUND_ROBIN, games=2), final), ACTOR), Random(2)
    for stage in stages:
        open_next(stage, ACTOR, random)
        play_stage(stage, ACTOR, random)
    placed = [each.entrant for each in event_results(event).placings]
    assert (placed[:4], len(placed)) == ([each.entrant for each in stage_standings(stages[1]).rows], 6)


def test_one_flight_can_play_it_while_another_sits_out(event):
    build.entrants(event, 8)
    flights = replace(ROUND_ROBIN, pools=2, fill=Fill.BLOCKS)
    only_b = replace(PROGRESSIVE, flights=True, by_flight=({"intake": Intake(Take.EACH_POOL, 0)},))
    stages, random = apply_format(event, (flights, only_b), ACTOR), Random(2)
    for stage in stages:
        open_next(stage, ACTOR, random)
        play_stage(stage, ACTOR, random)
    assert [game.pool.name for game in games_in(stages[1])] == ["B"] * 3


def test_a_field_that_cannot_play_it_is_told_why(event):
    assert estimate((replace(PROGRESSIVE, pools=4),), 9, 9).stages[0].sizes == [5, 4]
    with pytest.raises(FormatError, match="can have 200 people"):
        estimate((PROGRESSIVE,), 201, 64)
    build.entrants(event, 3)
    (stage,) = apply_format(event, (PROGRESSIVE,), ACTOR)
    with pytest.raises(Refusal, match="needs 4 people in a pool, and one would have 3"):
        preview_draw(stage)
    with pytest.raises(Refusal, match="Make this a singles event"):
        apply_format(build.event(event.tournament, name="Pairs", category="doubles"), (PROGRESSIVE,), ACTOR)


def test_its_settings_go_through_the_editor_and_an_archive_keeps_its_games(
    event, organiser, organiser_client
):
    format = (replace(PROGRESSIVE, games=4, two_against_one=True), replace(ROUND_ROBIN, clubs_apart=True))
    organiser_client.post(reverse("seeding:format", args=[event.pk]), typed(format, save=""))
    assert format_of(event) == format

    stage, entrants = drawn(event, 9, *format)
    play(stage, 1)
    withdraw(entrants[0], ACTOR)
    play(stage, 2)
    register_late(event, "Ivy Late", ACTOR)
    copy = restore(write_archive(event.tournament), organiser).events.get().stages.first()

    def by_name(stage):
        return {(game.number, game.table, side_names(game)) for game in games_in(stage)}

    assert by_name(copy) == by_name(stage)
    assert_settled(copy)


def test_its_sentence():
    assert describe(PROGRESSIVE) == "Everyone plays in progressive doubles, until all have been partners."
    assert describe(replace(PROGRESSIVE, pools=4, games=7, fill=Fill.RANDOM), [11] * 4) == (
        "Everyone plays in progressive doubles in 4 pools of 11, split at random, for 7 games."
    )


def test_cards_the_desk_the_log_and_the_files_name_the_partner(event, organiser_client):
    stage, _entrants = drawn(event, 4, PROGRESSIVE)
    game = games_in(stage).get(number=1)
    card = next(
        each for each in scorecards(stage, lambda _: {}, listed=True) if each.entrant == game.partner_b
    )
    assert card.rows[0].partner == f"#{game.side_b.number} {game.side_b.name}"
    assert (pile_of(stage).cards, [each.games for each in pile_of(stage).to_come]) == (4, [3] * 4)

    scores.report(game, "aaa=")
    (match,) = (each["match"] for each in json.loads(notation.batch(Edition(event, public=True)))["matches"])
    teams = [[player["name"] for player in team["players"]] for team in match["teams"]]
    assert (match["format"], teams) == ("doubles", [[each.name for each in side] for side in game.line_ups])
    log = organiser_client.get(reverse("tournaments:audit", args=[event.tournament_id])).text
    assert f"{game.side_a} / {game.partner_a} 7–1 {game.side_b} / {game.partner_b}" in log
