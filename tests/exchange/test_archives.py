import datetime
import gzip
import json
from random import Random

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import JSONField
from django.urls import reverse

from exchange.archives import reading
from exchange.archives.contents import ARCHIVED, LEFT_OUT, PARTS, VERSION
from exchange.archives.restoring import restore_archive
from exchange.archives.writing import write_archive
from play.advancing.services.finishing import finish_event
from play.changes.services.withdrawals import reinstate
from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.services.history import import_history
from seeding.ratings.services.strength import event_strengths, field_strength
from tests.builders import build, pools
from tests.builders.eventful import finished_singles, outcome, without_ids
from tournaments.errors import Refusal
from tournaments.models import Game, Player, Tournament

OUR_APPS = {"api", "exchange", "hall", "play", "results", "scoring", "seeding", "tournaments"}


def opened(archive):
    return json.loads(gzip.decompress(archive))


def restore(archive, user=None):
    return restore_archive(archive, user or build.user(), file_name="spring.twenties")


def test_every_model_is_archived_or_left_out_for_a_reason():
    ours = {model._meta.label_lower for model in apps.get_models() if model._meta.app_label in OUR_APPS}

    assert ours == PARTS.keys() ^ LEFT_OUT.keys()


def test_every_archived_field_can_be_checked_and_restored_in_order():
    earlier = set()
    for part in PARTS.values():
        earlier.add(part.label)
        fields = part.fields.values()
        assert {each.name for each in fields if isinstance(each, JSONField)} == part.shapes.keys()
        assert {each.related_model._meta.label_lower for each in fields if each.is_relation} <= earlier
        assert not part.model._meta.many_to_many
        assert not part.fields.keys() & {"token", "code", "secret", "digest", "password"}


def test_a_restored_tournament_has_every_row_of_the_original_but_no_secrets(eventful, organiser):
    before, archive, tablet = without_ids(eventful), write_archive(eventful), eventful.devices.get()

    copy = restore(archive)
    assert copy.audit_entries.first().text == "Restored from spring.twenties"
    copy.audit_entries.first().delete()

    assert without_ids(copy) == before
    assert all(before[part.label] for part in ARCHIVED if part.label.startswith(("scoring.", "seeding.")))
    assert Game.with_retired.filter(pool__stage__event__tournament=copy, retired=True).exists()
    assert outcome(copy) == outcome(eventful)
    assert [role.user for role in copy.roles.all()] == [copy.organisation.owner] != [organiser]
    assert copy.devices.get().revoked
    for secret in (tablet.token, tablet.code, organiser.password, '"user"', organiser.username):
        assert secret not in gzip.decompress(archive).decode()


def test_a_copy_beside_the_original_shares_its_players_but_no_games_and_can_be_played_on(eventful, organiser):
    before, players = outcome(eventful), Player.objects.count()

    copy = restore(write_archive(eventful), organiser)

    assert (copy.name, Player.objects.count()) == ("Spring Open (restored)", players)
    assert eventful.organisation.history_imports.count() == 1
    doubles = copy.events.get(name="Doubles")
    reinstate(doubles.entrants.get(number=5), build.ACTOR)
    games = Game.objects.filter(pool__stage__event=doubles).without_byes()
    assert games.count() == 10
    assert {game.side_a.event for game in games} == {doubles}
    assert outcome(eventful) == before


def test_ratings_and_criteria_come_out_the_same_without_the_earlier_tournaments(organiser):
    earlier = build.tournament(organiser, name="Winter Open", date=datetime.date(2027, 1, 9))
    players = [each.player for each in finished_singles(earlier).entrants.all()]
    event = build.event(build.tournament(organiser))
    for number, player in enumerate(players, 1):
        event.entrants.create(number=number, player=player)

    copy = restore(write_archive(event.tournament)).events.get()

    theirs, ours = (list(event_strengths(each).values()) for each in (copy, event))
    assert [each.rating for each in theirs] == pytest.approx([each.rating for each in ours])
    assert len({each.rank for each in ours}) > 5


def edited(document, table, **values):
    tables = document["tables"]
    return {**document, "tables": {**tables, table: [{**tables[table][0], **values}, *tables[table][1:]]}}


def test_a_faulty_archive_is_refused_plainly_and_leaves_nothing(eventful, organiser):
    archive = write_archive(eventful)
    good, stranger = opened(archive), build.entrants(build.event(), ["Not Theirs"])[0]
    faults = [
        (b"name,town\nAnn,Elmira", "not an archive"),
        (b"SQLite format 3\0", "Backups page"),
        (b"[" * 100_000, "not an archive"),
        (archive[:-40], "cut short"),
        (archive[:900] + bytes([archive[900] ^ 1]) + archive[901:], "cut short or altered"),
        ({**good, "version": VERSION + 1}, "newer version"),
        ({**good, "tables": {"auth.user": []}}, "not one of its tables"),
        (edited(good, "tournaments.entrant", player=stranger.player_id), "player that is missing"),
        (edited(good, "tournaments.entrant", number=2), "contradict"),
        (edited(good, "tournaments.player", name="A\0"), "name'.* row 1 of tournaments.player"),
        (edited(good, "tournaments.player", name="A" * 121), "name'.* row 1"),
        (edited(good, "tournaments.auditentry", user=organiser.pk), "user"),
        (edited(good, "scoring.device", token="chosen"), "token"),
        (edited(good, "scoring.result", data={"points": 3}), "data"),
        (edited(good, "play.draw", pools=[{"name": "A", "pool_id": 1}]), "pools"),
        (edited(good, "tournaments.event", up_colour="tartan"), "up_colour"),
        (edited(good, "tournaments.stage", tiebreaks=["luck"]), "no sense"),
        (edited(good, "tournaments.tournament", time_zone="Mars/Base"), "no sense"),
    ]
    counts = [part.model._base_manager.count() for part in ARCHIVED]

    for content, cause in faults:
        with pytest.raises(Refusal, match=cause):
            restore(content if isinstance(content, bytes) else json.dumps(content).encode(), organiser)

    assert [part.model._base_manager.count() for part in ARCHIVED] == counts


def test_a_preview_counts_what_a_restore_adds_and_a_second_click_adds_nothing(eventful, organiser_client):
    file = SimpleUploadedFile("spring.twenties", write_archive(eventful))
    address = organiser_client.post(reverse("exchange:restore_archive"), {"file": file})["Location"]
    preview, before = organiser_client.get(address).context["preview"], Tournament.objects.count()

    played = Game.objects.filter(result__isnull=False)
    assert [(each.entrants, each.results) for each in preview.events] == [
        (event.entrants.count(), played.filter(pool__stage__event=event).count())
        for event in eventful.events.order_by("pk")
    ]
    assert (preview.original, preview.new_players) == (eventful, 0)
    assert [organiser_client.post(address).status_code for _ in "12"] == [302, 200]
    assert Tournament.objects.count() == before + 1


def test_an_archive_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="too large"):
        reading.read_archive(gzip.compress(b" " * (reading.LARGEST + 1), 1))


def test_any_one_wrong_value_gives_a_tournament_or_a_refusal(eventful, organiser):
    good, random = opened(write_archive(eventful)), Random(1)
    values = [
        None,
        -1,
        0,
        10**30,
        1.5,
        float("nan"),
        "",
        "x",
        "\ud800",
        True,
        [],
        [[]],
        {},
        "0001-01-01T00:00+05:00",
    ]
    refused = 0
    for table in random.choices([label for label, rows in good["tables"].items() if rows], k=30):
        change = {random.choice(list(good["tables"][table][0])): random.choice(values)}
        try:
            restore(json.dumps(edited(good, table, **change)).encode(), organiser)
        except Refusal:
            refused += 1

    assert refused > 0
    assert Tournament.objects.count() == 1 + 30 - refused


def test_a_name_hidden_since_the_archive_was_made_stays_hidden(organiser, event):
    build.entrants(event, ["Wren Secret"])
    archive = write_archive(event.tournament)
    Player.objects.update(hidden=True)

    assert restore(archive, organiser).events.get().entrants.get().public_name == "Name withheld"


@pytest.mark.parametrize("also", ["on a results site", "a second event of the same kind"])
def test_each_earlier_event_goes_along_exactly_once(organiser, event, also):
    earlier = build.tournament(organiser, name="Winter Open", date=datetime.date(2027, 1, 9))

    def finished(name):
        stage, entrants = pools.drawn(build.event(earlier, name=name), 2)
        pools.play(stage)
        finish_event(stage.event, build.ACTOR)
        return entrants

    entrants = finished("Singles")
    if also == "on a results site":
        places = tuple(PastResult((each.name,), each.number) for each in entrants)
        past = PastEvent("The Winter Classic", earlier.date, places)
        import_history(earlier.organisation, build.ACTOR, [past], file_name="site.csv")
    else:
        finished("Women’s Singles")

    copy = restore(write_archive(event.tournament)).events.get()

    assert len(field_strength(copy).history) == len(field_strength(event).history)
