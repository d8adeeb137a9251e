import json
from random import Random

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from play.placings.results import event_results, placings
from play.rehearsal.autoplay import play_event
from play.rehearsal.invented import invented_names, invented_score
from play.rehearsal.practice import Extent, discard_practice, matches_played, play_on, practice_copy, simulate
from scoring.engine.checks import check_score
from scoring.engine.rules import Rules
from seeding.formats.engine.formats import Fill, Intake, Kind, StagePlan, Take
from seeding.formats.engine.presets import PRESETS
from seeding.formats.services.stages import apply_format
from tests.builders import build
from tests.builders.build import ACTOR
from tests.harness.processes import twenties
from tournaments.errors import Refusal
from tournaments.models import Event, Game, Job, Organisation, Player
from tournaments.services.jobs import run_job
from tournaments.services.tournaments import delete_tournament

RULES = [
    Rules(),
    Rules("club", needs_winner=True),
    Rules(discs=12, target=9, needs_winner=True),
    Rules("traditional", discs=6, target=100),
]


@given(st.sampled_from(RULES), st.floats(-4, 4), st.floats(-4, 4), st.integers())
def test_an_invented_score_is_one_that_the_rules_allow(rules, first, second, seed):
    score = invented_score(rules, (first, second), Random(seed))
    check_score(score, rules)
    assert score.finished


def test_the_stronger_player_usually_but_not_always_wins():
    random = Random(1)
    wins = sum(invented_score(Rules(), (0.5, -0.5), random).winner == 0 for _ in range(200))
    assert 120 < wins < 190


def test_invented_names_all_differ():
    assert len(set(invented_names(4000, Random(1)))) == 4000


@pytest.mark.parametrize(
    ("preset", "entrants", "no_shows", "matches"),
    [
        ("wcc-youth", 12, 1, [30, 15]),
        ("wcc-doubles", 4, 0, [6, 6]),
        ("nca-singles", 5, 1, [6, 6, 3]),
        ("swiss-knockout", 9, 0, [16, 8]),
        ("wcc-singles", 2, 0, [1, 1, 1]),
    ],
)
def test_a_preset_is_played_to_a_champion_and_a_place_for_everyone(db, preset, entrants, no_shows, matches):
    event = simulate(preset, entrants, ACTOR, no_shows=no_shows)
    places = [each.place for each in placings(event)]
    assert [matches_played(stage) for stage in event.stages.all()] == matches
    assert (len(places), places[:2]) == (entrants - no_shows, [1, 2])


def test_places_run_through_each_flight_and_its_pool_in_turn(event):
    pools = StagePlan("Pools", Kind.POOLS, pools=2, fill=Fill.BLOCKS)
    playoffs = StagePlan("Playoffs", Kind.KNOCKOUT, Intake(Take.EACH_POOL, 2), flights=True)
    build.entrants(event, 6)
    apply_format(event, (pools, playoffs), ACTOR)
    play_event(event, ACTOR, Random(1))
    results = event_results(event)
    reached = [f"{each.pool.stage} {each.pool}" for each in results.placings]
    assert reached == ["Playoffs A", "Playoffs A", "Pools A", "Playoffs B", "Playoffs B", "Pools B"]
    assert [(each.name, each.placings[0].place) for each in results.podiums] == [("A", 1), ("B", 1)]


def test_the_same_seed_plays_the_same_event(db):
    def names(seed):
        return [each.entrant.name for each in placings(simulate("club-night", 3, ACTOR, seed=seed))]

    assert names(1) == names(1) != names(2)


@pytest.mark.sqlite
def test_the_command_prints_the_stages_and_placings(tmp_path):
    done = twenties(
        "simulate", "--format", "club-night", "--entrants", "3", "--json", "--data-dir", str(tmp_path)
    )
    answer = json.loads(done.stdout)
    assert answer["stages"] == [{"name": "Round robin", "matches": 3}]
    assert [each["place"] for each in answer["placings"]] == [1, 2, 3]


def test_more_no_shows_than_leave_a_game_are_refused(db):
    with pytest.raises(Refusal, match="from 0 to 3 can be no-shows, not 4"):
        simulate("club-night", 5, ACTOR, no_shows=4)


def test_a_rehearsal_plays_a_private_copy_and_leaves_the_real_event_alone(organiser_client, event):
    build.entrants(event, ["Ann Lee", "Bo Kim"])
    apply_format(event, PRESETS["club-night"].format, ACTOR)
    controls = organiser_client.post(reverse("play:rehearse", args=[event.pk]), {"entrants": 4}).url
    copy = Event.objects.get(tournament__practice=True)
    assert [each.name for each in copy.entrants.all()][:2] == ["Ann Lee", "Bo Kim"]

    for extent, results in [("game", 2), ("stage", 6), ("event", 6)]:
        assert "Let Twenties play" in organiser_client.get(controls).text
        organiser_client.post(controls, {"extent": extent})
        run_job(Job.objects.get(status=Job.Status.WAITING).pk)
        assert Game.objects.filter(result__finished=True, pool__stage__event=copy).count() == results
    assert event_results(copy).final
    assert organiser_client.get(reverse("hall:pairings", args=[copy.pk])).status_code == 200
    assert not Event.objects.filter(pk=copy.pk, tournament__published=True).exists()

    organiser_client.post(reverse("play:discard_practice", args=[copy.pk]))
    assert (Player.objects.count(), Organisation.objects.count(), Game.with_retired.count()) == (2, 1, 0)


def test_a_real_event_is_never_given_invented_scores_or_discarded(event):
    with pytest.raises(Refusal, match="a real tournament"):
        play_on(event, Extent.EVENT, ACTOR, Random(1))
    with pytest.raises(Refusal, match="a real tournament"):
        discard_practice(event.tournament, ACTOR)


def test_deleting_a_practice_tournament_leaves_no_copies_of_real_people(event):
    build.entrants(event, ["Ann Lee", "Bo Kim"])
    delete_tournament(practice_copy(event, ACTOR, Random(1), entrants=2).tournament, ACTOR)
    delete_tournament(event.tournament, ACTOR)
    assert (Player.objects.count(), Organisation.objects.count()) == (2, 1)
