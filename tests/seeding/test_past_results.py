import datetime
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from play.advancing.services.finishing import reopen_event
from play.placings.results import placings
from play.rehearsal.autoplay import play_event
from seeding.formats.engine.presets import PRESETS
from seeding.formats.services.stages import apply_format
from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.services.history import (
    delete_imported_events,
    import_history,
    imported_events,
    preview_history,
    set_class,
    undo_history_import,
)
from seeding.ratings.services.name_matches import name_matches, settle_names
from seeding.ratings.services.strength import event_strengths, field_strength
from seeding.ratings.services.tier_criteria import set_criteria, wcc_criteria
from tests.builders import build
from tests.builders.build import ACTOR
from tournaments.entries.services.entrants import register
from tournaments.entries.services.players import merge_players
from tournaments.errors import Refusal
from tournaments.models import Player, Role, Tournament

NAMES = ["Ann Lee", "Bo Kim", "Jonathan Conway", "Pat Morrow"]


def belleville(names=NAMES, name="Belleville"):
    results = tuple(PastResult((each,), place) for place, each in enumerate(names, 1))
    return PastEvent(name, datetime.date(2026, 9, 19), results)


@pytest.fixture
def organisation(tournament):
    return tournament.organisation


def store(organisation, *events):
    return import_history(organisation, ACTOR, events, file_name="results.csv")


def ranks(event):
    return [each.rank for each in event_strengths(event).values()]


def doubts(organisation):
    matches = name_matches(organisation, imported_events(organisation).values())
    return [(each.player.name, each.past_name) for each in matches if each.is_uncertain]


def test_importing_the_same_results_again_changes_nothing_and_adds_no_players(organisation):
    store(organisation, belleville())
    assert store(organisation, belleville()) is None
    assert list(imported_events(organisation).values()) == [belleville()]
    assert not Player.objects.exists()


def test_a_corrected_event_keeps_its_class_and_undo_brings_the_old_one_back(organisation):
    store(organisation, belleville())
    set_class(organisation, ACTOR, " nca  tier 1", imported=imported_events(organisation))
    corrected = [belleville(NAMES[::-1]), belleville(name="London")]
    assert [each.status for each in preview_history(organisation, corrected)] == ["changed", "new"]

    source = store(organisation, *corrected)
    now = [(each.event_class, each.players[0]) for each in imported_events(organisation).values()]
    assert now == [("NCA Tier 1", "Pat Morrow"), ("", "Ann Lee")]

    undo_history_import(source)
    [event] = imported_events(organisation).values()
    assert (event.event_class, event.players) == ("NCA Tier 1", NAMES)


def test_a_new_event_takes_the_class_that_its_name_usually_has(organisation):
    store(organisation, replace(belleville(), event_class="NCA Tier 2"))
    arrivals = preview_history(
        organisation, [belleville(name=name) for name in ("Belleville 2027", "WCC", "London")]
    )
    assert [each.event.event_class for each in arrivals] == ["NCA Tier 2", "WCC", ""]


def test_deleting_an_event_does_not_bring_an_older_version_back(organisation):
    store(organisation, belleville())
    store(organisation, belleville(NAMES[::-1]))
    delete_imported_events(organisation, imported_events(organisation))
    assert (imported_events(organisation), organisation.history_imports.count()) == ({}, 0)


def test_an_entrant_is_told_why_they_stand_where_they_do(organisation, event):
    store(organisation, belleville())
    build.entrants(event, ["bo kim", "Di Fox"])
    assert [each.reason for each in event_strengths(event).values()] == [
        "1 past result, most recently 2nd at Belleville, September 2026",
        "No record",
    ]
    set_class(organisation, ACTOR, "NCA Tier 1", imported=imported_events(organisation))
    set_criteria(event, ACTOR, wcc_criteria(event).criteria)
    first = next(iter(event_strengths(event).values()))
    assert (first.criterion, first.reason) == (3, "2nd at Belleville, September 2026")


def test_a_similar_name_counts_only_once_it_is_confirmed(organisation, event):
    store(organisation, belleville())
    jon, _ = build.entrants(event, ["Jon Conway", "Pat Morrow"])
    assert (doubts(organisation), ranks(event)) == ([("Jon Conway", "Jonathan Conway")], [None, 1])
    settle_names(organisation, {(jon.player_id, "Jonathan Conway"): True})
    assert (doubts(organisation), ranks(event)) == ([], [1, 2])
    settle_names(organisation, {(jon.player_id, "Jonathan Conway"): False})
    assert (doubts(organisation), ranks(event)) == ([], [None, 1])


def test_names_that_played_in_one_event_are_never_suggested_as_one_person(organisation, event):
    store(organisation, belleville(["Tom Johnston", "Tim Johnston"]))
    build.entrants(event, ["Tom Johnston"])
    assert doubts(organisation) == []


def test_of_two_namesakes_only_the_one_chosen_gets_the_results(organisation, event):
    store(organisation, belleville())
    one, other = build.entrants(event, ["Pat Morrow", "Pat Morrow"])
    assert (len(doubts(organisation)), ranks(event)) == (2, [None, None])
    with pytest.raises(Refusal, match="only one player"):
        settle_names(organisation, {(each.player_id, "Pat Morrow"): True for each in (one, other)})
    settle_names(organisation, {(other.player_id, "Pat Morrow"): True})
    assert (doubts(organisation), ranks(event)) == ([], [None, 1])


def test_a_confirmed_name_survives_merging_two_records_of_a_player(organisation, event):
    store(organisation, belleville())
    [entrant] = build.entrants(event, ["Ann Smith"])
    duplicate = Player.objects.create(organisation=organisation, name="A. Smith")
    settle_names(organisation, {(duplicate.pk, "Ann Lee"): True})
    merge_players(entrant.player, duplicate, ACTOR)
    assert ranks(event) == [1]


def test_an_event_finished_in_twenties_rates_its_players_unless_it_was_practice(organiser, event):
    night = build.event(build.tournament(organiser, name="Club night", date=datetime.date(2027, 3, 1)))
    build.entrants(night, 5)
    apply_format(night, PRESETS["club-night"].format, ACTOR)
    play_event(night, ACTOR, Random(1))
    winner, *_, last = (each.entrant.player for each in placings(night))
    entered = register(event, ACTOR, winner)
    register(event, ACTOR, last)
    assert ranks(event) == [1, 2]
    assert event_strengths(event)[entered.pk].reason.endswith("1st at Club night, March 2027")

    set_class(event.tournament.organisation, ACTOR, "WCC", own=[night.pk])
    set_criteria(event, ACTOR, wcc_criteria(event).criteria)
    assert event_strengths(event)[entered.pk].criterion == 1

    Tournament.objects.filter(pk=night.tournament_id).update(practice=True)
    assert ranks(event) == [None, None]
    Tournament.objects.filter(pk=night.tournament_id).update(practice=False)
    reopen_event(night, ACTOR)
    assert ranks(event) == [None, None]


def test_an_event_that_was_run_here_and_also_imported_counts_once(organiser, organisation, event):
    night = build.event(build.tournament(organiser, name="Club night", date=belleville().date))
    build.entrants(night, NAMES)
    apply_format(night, PRESETS["club-night"].format, ACTOR)
    play_event(night, ACTOR, Random(1))
    others = belleville(["Ann Lee", "Kit Roe", "Lou Tan"], "Across town")
    doubles = replace(belleville(name="Pairs"), category="doubles")
    store(organisation, replace(belleville(), event_class="NCA"), others, doubles)
    counted = {(each.name, each.event_class) for each in field_strength(event).history}
    assert counted == {("Club night", "NCA"), ("Across town", ""), ("Pairs", "")}


def test_one_organisation_never_sees_or_changes_anothers_results(organisation, client):
    source = store(organisation, belleville())
    stranger = build.user()
    theirs = build.event(build.tournament(stranger))
    build.entrants(theirs, ["Ann Lee"])
    assert ranks(theirs) == [None]

    Role.objects.create(tournament=organisation.tournaments.get(), user=stranger, kind=Role.Kind.SCOREKEEPER)
    client.force_login(stranger)
    for route in ("records", "name_matches", "import_history"):
        assert client.get(reverse(f"seeding:{route}", args=[organisation.pk])).status_code == 404
    own = theirs.tournament.organisation_id
    client.post(reverse("seeding:undo_history_import", args=[own, source.pk]))
    client.post(
        reverse("seeding:records", args=[own]), {"imported": [*imported_events(organisation)], "delete": ""}
    )
    assert list(imported_events(organisation).values()) == [belleville()]


def test_a_merged_player_keeps_the_past_results_of_both_names(organisation, event):
    store(organisation, belleville(), belleville(["Ann Roy", "Bo Kim"], name="London"))
    kept, duplicate = (each.player for each in build.entrants(event, ["Ann Roy", "Ann Lee"]))
    settle_names(organisation, {(duplicate.pk, "Ann Roy"): False})
    duplicate.entries.all().delete()

    merge_players(kept, duplicate, ACTOR)

    [strength] = event_strengths(event).values()
    assert strength.reason.startswith("2 past results")
