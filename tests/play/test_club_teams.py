"""A round robin of club teams, and the clubs' table."""

from io import BytesIO

import pytest
from django.urls import reverse
from python_calamine import CalamineWorkbook

from exchange.exports.catalogue import PUBLIC
from exchange.exports.editions import Edition
from play.advancing.services.previews import preview_draw
from play.advancing.services.qualifying import Choices
from play.advancing.services.stage_draws import draw_stage, undo_draw
from play.changes.services.by_hand import swap_entrants
from play.changes.services.late_entries import register_late, undo_late_entry
from play.changes.services.withdrawals import reinstate, withdraw
from play.clubs.standings import club_table
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import Kind, StagePlan
from seeding.formats.services.stages import apply_format
from tests.builders import build, scores
from tests.builders.build import ACTOR
from tests.builders.pools import games_in, play, schedule
from tournaments.errors import Refusal
from tournaments.models import Player, Seat, Tournament
from tournaments.services.transactions import changing

pytestmark = pytest.mark.django_db

CLUBS = ["Millpond", "Old Forge", "Tamarack", "Quarry Lane", "Heron Bay", "Larkfield", "Two Rivers"]


def teams(event, clubs=3, size=2, **settings):
    """The drawn stage and its entrants, club by club."""
    Tournament.objects.filter(pk=event.tournament_id).update(published=True)
    entrants = build.entrants(event, clubs * size)
    for index, each in enumerate(entrants):
        each.player.club = CLUBS[index // size]
        each.player.save()
    (stage,) = apply_format(event, (StagePlan("Teams", Kind.POOLS, clubs_apart=True, **settings),), ACTOR)
    draw_stage(stage, ACTOR, Choices(seed=1))
    return stage, entrants


def lower_numbers_win(stage, through=99):
    for game in games_in(stage).without_byes().filter(result=None, number__lte=through):
        scores.report(
            game, (6, 2), (1, 0), seen_by=min(game.side_a, game.side_b, key=lambda each: each.number)
        )


def totals(stage):
    return [(each.rank, each.name, each.points) for each in club_table(stage_standings(stage))]


def test_seven_clubs_of_four_as_at_schneider_haus(event):
    stage, entrants = teams(event, 7, 4)
    games = list(games_in(stage).with_names())
    assert (len(games), games[-1].number) == (336, 24)
    assert all(game.side_a.player.club != game.side_b.player.club for game in games)

    # The first two clubs meet only each other at 4–4, and take the rest of their points from the others.
    wanted = dict(zip(entrants, [148, 133, 127, 123, 140, 130, 121, 120], strict=False))
    due = {each: points - 16 for each, points in wanted.items()}
    with changing(event.tournament, ACTOR):
        for game in games:
            leaders = [each for each in (game.side_a, game.side_b) if each in due]
            if len(leaders) == 2:
                scores.report(game, (4, 4))
            elif leaders and (points := min(8, due[leaders[0]])):
                due[leaders[0]] -= points
                scores.report(game, (points, 8 - points), seen_by=leaders[0])
    winners, runners_up, *_rest = club_table(stage_standings(stage))
    assert (winners.points, [each.points for each in winners.members]) == (531, [148, 133, 127, 123])
    assert (runners_up.rank, runners_up.points) == (2, 511)


def test_the_table_reaches_the_api_the_page_and_the_files(event, client, organiser_client):
    stage, _entrants = teams(event)
    lower_numbers_win(stage)
    clubs = client.get(f"/api/v1/events/{event.pk}/club-standings/").json()["clubs"]
    assert [(each["rank"], each["name"], each["points"], each["twenties"]) for each in clubs] == [
        (1, "Millpond", 48, 8),
        (2, "Old Forge", 32, 4),
        (3, "Tamarack", 16, 0),
    ]
    assert clubs[1]["against"] == [
        {"name": "Millpond", "games": 4, "points": 8, "points_against": 24},
        {"name": "Tamarack", "games": 4, "points": 24, "points_against": 8},
    ]
    edition = Edition(event, public=True)
    for page in ("hall:standings", "hall:results"):
        assert "Club against club" in client.get(reverse(page, args=[event.pk])).text
    assert "Old Forge" in organiser_client.get(reverse("hall:print_results", args=[event.pk])).text
    assert "Old Forge" in PUBLIC["page"].writers["html"](edition).decode()
    sheet = CalamineWorkbook.from_filelike(BytesIO(PUBLIC["workbook"].writers["xlsx"](edition)))
    assert sheet.get_sheet_by_name("Clubs").to_python()[1:3] == [
        ["Teams", 1, "Millpond", "", 8, 48, "", 8],
        ["Teams", 1, "Millpond", "Old Forge", 4, 24, 8, ""],
    ]


def test_held_standings_hold_the_clubs_too(event, client):
    event.standings_held = True
    event.save()
    lower_numbers_win(teams(event)[0], 1)
    assert client.get(f"/api/v1/events/{event.pk}/club-standings/").json()["clubs"] == []


def test_level_clubs_share_a_rank_until_a_correction_and_a_later_move_takes_no_points_along(event):
    stage, entrants = teams(event, 2)
    play(stage, score=(4, 4))
    assert totals(stage) == [(1, "Millpond", 16), (1, "Old Forge", 16)]
    game = games_in(stage).of(entrants[3]).first()
    scores.correct(game, (8, 0) if game.side_a == entrants[3] else (0, 8))
    Player.objects.filter(pk=entrants[3].player_id).update(club="Millpond")
    assert totals(stage) == [(1, "Old Forge", 20), (2, "Millpond", 12)]


@pytest.mark.parametrize(("policy", "points"), [("byes", 16), ("void", 12)])
def test_a_leavers_points_stay_with_the_club_unless_their_games_are_void(event, policy, points):
    stage, entrants = teams(event, withdrawals=policy)
    play(stage, 1, (4, 4))
    withdraw(entrants[0], ACTOR)
    play(stage, 3, (4, 4))
    assert {name: total for _rank, name, total in totals(stage)}["Millpond"] == points


@pytest.mark.parametrize("played", [0, 1])
def test_a_latecomer_never_meets_their_club(event, played):
    stage, entrants = teams(event)
    play(stage, played)
    before = schedule(stage)
    late = register_late(event, "Ivy Late", ACTOR, club="old forge").entrant
    met = {each for game in games_in(stage).without_byes().of(late) for each in game.entrant_ids} - {late.pk}
    assert len(met) == 4 - played
    assert met.isdisjoint([entrants[2].pk, entrants[3].pk])
    assert sorted(len(each.members) for each in club_table(stage_standings(stage))) == [2, 2, 3]
    undo_late_entry(late, ACTOR)
    assert schedule(stage) == before


def test_a_reserve_takes_over_the_games_of_a_clubmate_who_left(event):
    stage, entrants = teams(event)
    play(stage, 1)
    before = schedule(stage)
    withdraw(entrants[0], ACTOR)
    late = register_late(event, "Ivy Late", ACTOR, club="Millpond").entrant
    assert [game.is_bye for game in games_in(stage).filter(number__gt=1)] == [False] * 9
    undo_late_entry(late, ACTOR)
    reinstate(entrants[0], ACTOR)
    assert schedule(stage) == before


def test_a_mistyped_club_is_mended_by_drawing_again(event):
    stage, entrants = teams(event, 2)
    lower_numbers_win(stage)
    undo_draw(stage, ACTOR)
    Player.objects.filter(pk=entrants[3].player_id).update(club="Tamarack")
    draw_stage(stage, ACTOR)
    assert totals(stage) == [(1, "Millpond", 24), (2, "Old Forge", 4), (2, "Tamarack", 4)]
    assert games_in(stage).without_byes().filter(result=None).count() == 1


def test_a_swap_between_pools_keeps_each_in_their_own_club(event):
    stage, entrants = teams(event, 3, 3, pools=2)
    pool_of = dict(Seat.objects.values_list("entrant", "pool"))
    other = next(each for each in entrants[3:] if pool_of[each.pk] != pool_of[entrants[0].pk])
    swap_entrants(stage, entrants[0], other, ACTOR)
    assert Seat.objects.get(entrant=other).pool_id == pool_of[entrants[0].pk]
    assert all(game.side_a.club != game.side_b.club for game in games_in(stage).without_byes().with_names())
    table = club_table(stage_standings(stage))
    assert [{each.entrant.club for each in club.members} for club in table] == [{club.name} for club in table]


def test_the_preview_counts_only_games_against_other_clubs(event):
    stage, _entrants = teams(event, 3, 4)
    undo_draw(stage, ACTOR)
    found = preview_draw(stage).estimate
    assert (found.fewest_games, found.most_games, found.matches) == (8, 8, 48)


def test_one_club_alone_is_refused(event):
    with pytest.raises(Refusal, match="Everyone in a pool is from Millpond"):
        teams(event, 1, 4)
