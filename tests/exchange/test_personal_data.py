import json
from random import Random

import pytest
from django.urls import reverse

from exchange.personal.erasure import erase_player
from play.rehearsal.practice import practice_copy
from seeding.ratings.services.strength import event_strengths
from tests.builders import build
from tests.builders.eventful import everything_stored, outcome
from tests.builders.rotations import games_of
from tests.builders.scores import correct
from tournaments.entries.lists.importing import import_entries
from tournaments.messages import SENTENCES
from tournaments.models import Entrant, Player, Upload
from tournaments.services.transactions import Actor, changing
from tournaments.sheets import Source
from tournaments.sheets.entries import read_entry_list


def test_erasure_leaves_no_trace_in_any_table_and_changes_no_standings_or_ratings(eventful, organiser):
    ann, actor = Player.objects.get(name="Ann Lee"), Actor.of(organiser)
    singles = eventful.events.first()
    doubles = build.event(build.tournament(organiser, name="Later"), category="doubles")
    entries = "Name,Email,Phone,Partner,Team\nAnn Lee,ann@example.org,555 0199,Cy Dunn,Lee Way"
    import_entries(doubles.tournament, read_entry_list(Source("list", entries)), actor, event=doubles)
    with changing(doubles.tournament, Actor("Ann Lee (#1)")) as change:
        change.record(SENTENCES(sentences=["Changed Lee Way (#1), once spelt Anne Leigh"]))
    Entrant.objects.filter(event=singles, number=1).update(note="Wheelchair")
    Entrant.objects.filter(event=singles, number=3).update(note="Gets a lift from ANN LEE")
    Upload.objects.create(user=organiser, name="list.csv", content=b"Ann Lee")
    practice_copy(singles, actor, Random(1), entrants=9)
    traces = [
        "Ann Lee",
        "ANN LEE",
        "Annie Lee",
        "Anne Leigh",
        "ann@example",
        "555 01",
        "Lee Way",
        "Wheelchair",
    ]
    stored, before = everything_stored(), outcome(eventful)
    ratings = [each.rating for each in event_strengths(singles).values()]
    assert [trace for trace in traces if trace in stored] == traces

    erase_player(ann, actor, spellings=["Anne Leigh"])

    stored = everything_stored()
    assert [trace for trace in traces if trace in stored] == []
    assert f"Gets a lift from Erased player {ann.pk}" in stored
    assert outcome(eventful) == before
    assert [each.rating for each in event_strengths(singles).values()] == pytest.approx(ratings)


def test_erasure_spares_namesakes_longer_names_and_other_organisations(event):
    ann, *others = build.entrants(event, ["Ann Lee", "Ann Lee", "Ann Lee-Roy", "Joann Lee"])
    elsewhere = build.tournament()
    for tournament in (event.tournament, elsewhere):
        with changing(tournament, build.ACTOR) as change:
            change.record(SENTENCES(sentences=[", ".join(map(str, [ann, *others]))]))

    erase_player(ann.player, build.ACTOR)

    rest = "Ann Lee (#2), Ann Lee-Roy (#3), Joann Lee (#4)"
    assert event.tournament.audit_entries.last().text == f"Erased player {ann.player_id} (#1), {rest}"
    assert elsewhere.audit_entries.get().text == f"Ann Lee (#1), {rest}"


def test_a_players_export_has_their_details_games_and_mentions_but_no_hidden_name(eventful, organiser_client):
    ann = Player.objects.get(name="Ann Lee")
    game = games_of(eventful.events.first().stages.first())[0]
    correct(game, "aaab", (2, 2), reason="Ann Lee and Bo Kim saw it")

    response = organiser_client.get(reverse("exchange:personal_data", args=[ann.pk]))

    data = json.loads(response.content)
    assert data["player"]["email"] == "ann@example.org"
    assert len(data["entries"][0]["games"]) >= 6
    assert [(each["event"], each["place"]) for each in data["past_results"]] == [
        ("Autumn Open, 2026-10-03", 2)
    ]
    assert {"in": "report", "text": "Ann Lee and Name withheld saw it"} in data["mentions"]
    assert b"Bo Kim" not in response.content


@pytest.mark.parametrize("route", ["exchange:personal_data", "exchange:erase_player"])
def test_another_organisations_player_cannot_be_exported_or_erased(organiser_client, route):
    player = build.entrants(build.event(), ["Ann Lee"])[0].player

    assert organiser_client.post(reverse(route, args=[player.pk]), {"understood": "on"}).status_code == 404
