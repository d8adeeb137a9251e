"""Where crokinole has no official rule, an event can choose its own."""

import datetime

import numpy as np
import pytest
from django.urls import reverse

from play.changes.services.late_entries import enter_late
from scoring.engine.checks import ImpossibleScore, check_score
from scoring.engine.rules import Rules
from scoring.engine.scores import Score
from scoring.services.desk.cards import card_of
from seeding.formats.services.club_nights import create_club_night
from seeding.rotation.engine.balance.objective import as_seated
from seeding.rotation.engine.contenders import Contender
from seeding.rotation.engine.draw import draw
from seeding.rotation.engine.repair import repair
from seeding.rotation.engine.rotation import Rotation
from tests.builders import build, pools, scores
from tests.builders.build import ACTOR
from tests.builders.rotations import drawn_rotation, games_of, play, rotation_in_play
from tests.seeding.fields import bell_curve, codes, spread_of
from tournaments.errors import Refusal
from tournaments.services.events import edit_event


@pytest.mark.parametrize(
    ("rule", "sides"), [("turns", "aba"), ("up", "aaa"), ("down", "bbb"), ("players", ["", "", ""])]
)
def test_the_first_shot_in_a_rotation(organiser_client, tournament, rule, sides):
    stage = rotation_in_play(build.event(tournament, first_shot=rule), 6)
    assert [game.first_shot for game in games_of(stage, table=1)] == list(sides)
    play(stage, [1])
    cards = organiser_client.get(reverse("hall:print_cards", args=[stage.pk]))
    assert ("You shoot first" in cards.text) == (rule != "players")


@pytest.mark.parametrize(("no_skip", "opponents"), [(False, 4), (True, 2)])
def test_without_the_skip_a_small_rotation_has_rematches(client, tournament, no_skip, opponents):
    event = build.event(tournament, no_skip=no_skip, tiers_public=True)
    stage = rotation_in_play(event, 8, games=4)
    games = games_of(stage)
    assert len({game.side_b_id for game in games if game.side_a_id == games[0].side_a_id}) == opponents
    assert ("skips a table" in client.get(reverse("hall:pairings", args=[event.pk])).text) != no_skip
    assert ("--no-skip" in client.get(reverse("hall:fairness", args=[stage.pk])).text) == no_skip


def test_a_draw_without_the_skip_is_balanced_and_stays_so_after_no_shows():
    field = bell_curve(32)
    drawn, plain = (draw(field, 10, seed=1, method=each, may_skip=False) for each in ("balanced", "wcc"))
    assert spread_of(drawn, field) < 0.6 * spread_of(plain, field)
    assert "rematches" in codes(drawn)
    after = repair(drawn.rotation, drawn.seating, field, [each.key for each in field[:4]])
    assert (after.rotation.skip_after, "rematches" in codes(after)) == (None, True)


def test_the_balance_counts_a_rematch_twice():
    rotation, strengths = Rotation(6, 5, may_skip=False), np.arange(12) ** 2
    met = rotation.opponents({place: seat for seat, place in enumerate(rotation.places)})
    objective = as_seated(rotation)
    squares = sum(strengths[others].sum() ** 2 for others in met.values())
    assert strengths @ objective.quadratic @ strengths * rotation.games**2 == objective.weight * squares


def test_families_are_kept_apart_without_the_skip():
    field = [Contender(key, rating=key, apart=(f"family {key % 8}",)) for key in range(16)]
    assert "not_apart" not in codes(draw(field, 7, seed=1, may_skip=False))


@pytest.mark.parametrize(("ignored", "rank"), [(False, 4), (True, 1)])
def test_a_latecomer_can_be_ranked_on_the_games_they_played(tournament, ignored, rank):
    event = build.event(tournament, missed_games_ignored=ignored)
    stage, _entrants = pools.drawn(event, 3)
    pools.play(stage, through=2, score=(4, 4))
    late = build.entrants(event, ["Lou Late"])[0]
    enter_late(late, ACTOR)
    scores.report(pools.games_in(stage).of(late).without_byes().get(), (5, 3), seen_by=late)
    pools.play(stage, score=(4, 4))
    assert pools.row(stage, late).rank == rank


def test_a_traditional_win_can_be_worth_three(tournament):
    stage, _entrants = pools.drawn(
        build.event(tournament, rule_set="traditional", traditional_win_points=3), 2
    )
    (game,) = games_of(stage)
    scores.report(game, (105, 40))
    assert [pools.row(stage, side).points for side in (game.side_a, game.side_b)] == [3, 0]


def test_a_round_never_begun_can_give_nothing(organiser_client, tournament):
    stage, _entrants = pools.drawn(build.event(tournament, unplayed_round_points=0), 2)
    (game,) = games_of(stage)
    keyed = {"token": "t", "points_a_1": 2, "points_a_2": 2, "points_a_3": 1, "not_played": 1}
    organiser_client.post(reverse("play:game", args=[game.pk]), keyed)
    assert [pools.row(stage, side).points for side in (game.side_a, game.side_b)] == [5, 1]
    assert not card_of(stage, game.side_a).implies_points_against


@pytest.mark.parametrize(
    ("points", "possible"),
    [((5, 1), True), ((0, 0), True), ((5, 2), False), ((6, 4), False), ((8, -2), False)],
)
def test_totals_may_then_fall_short_by_whole_rounds(points, possible):
    try:
        check_score(Score(points), Rules(unplayed_round_points=0))
    except ImpossibleScore:
        assert not possible
    else:
        assert possible


def test_a_rule_is_fixed_once_a_draw_rests_on_it(event):
    drawn_rotation(event, 6)
    edit_event(event, ACTOR, first_shot="up")
    with pytest.raises(Refusal, match="Discard the draw"):
        edit_event(event, ACTOR, no_skip=True)


def test_the_next_club_night_keeps_the_clubs_rules(tournament):
    def night():
        details = {"name": "Tuesday", "date": datetime.date(2026, 1, 6), "time_zone": "UTC"}
        return create_club_night(tournament.organisation, ACTOR, new_names=["Ann", "Bo"], **details)

    rules = {"rule_set": "traditional", "traditional_target": 200, "missed_games_ignored": True}
    edit_event(night(), ACTOR, **rules)
    following = night()
    assert {name: getattr(following, name) for name in rules} == rules
