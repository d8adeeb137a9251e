"""A small tournament in which everything has happened once, and ways to compare two copies of it."""

import datetime
import gzip
import json
from functools import cache
from random import Random

from django.apps import apps
from django.contrib.auth.models import User

from exchange.archives.contents import PARTS
from exchange.archives.writing import write_archive
from exchange.services.snapshot_files import BY_HAND
from exchange.services.snapshots import take_snapshot
from hall.logos.services import set_logo
from hall.models import Clock, Screen
from play.advancing.services.qualifying import Choices
from play.advancing.services.stage_draws import draw_stage
from play.changes.services.game_moves import move_game
from play.changes.services.withdrawals import withdraw
from play.placings.results import placings
from play.rehearsal.autoplay import play_event, play_games
from play.rotation.services.attendance import set_attendance
from play.rotation.services.no_shows import repair_seats
from play.rotation.services.publishing import publish_seats
from scoring.services.devices import add_device
from scoring.services.shootouts import record_shootout
from scoring.services.standings import stage_standings
from seeding.formats.engine.formats import BEST_OF_THREE, Fill, Intake, Kind, StagePlan, Take
from seeding.formats.services.stages import apply_format
from seeding.models import NameMatch
from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.engine.tier_criteria import Period, TierCriterion
from seeding.ratings.services.history import import_history
from seeding.ratings.services.tier_criteria import set_criteria
from seeding.rotation.services.seating import DrawOptions, draw_seats
from tests.builders import build
from tests.builders.pictures import picture
from tests.builders.rotations import games_of
from tests.builders.scores import correct, report
from tournaments import storage
from tournaments.models import Entrant, Player
from tournaments.services.transactions import Actor

NAMES = ["Ann Lee", "Bo Kim", "Cy Dunn", "Zoë Łuk", "=1+1", "Fay <b>", "Gus Orr", "Hal Poe", "Ida Roy"]
IDS_IN_JSON = {
    "seeding.seatdraw": ("apart", "field"),
    "play.draw": ("pools", "gone", "qualified"),
    "play.departure": ("played",),
    "play.finish": ("waived",),
}
PLAYOFFS = (
    StagePlan("Preliminary", Kind.ROTATION, games=3),
    StagePlan("Power pools", Kind.POOLS, Intake(Take.OVERALL, 8), pools=2, fill=Fill.BLOCKS),
    StagePlan("Playoffs", Kind.KNOCKOUT, Intake(Take.OVERALL, 4), third_place=True, final=BEST_OF_THREE),
)


def finished_singles(tournament, actor=build.ACTOR):
    """Ida Roy does not come. Of the rest, Bo Kim's name is hidden."""
    event = build.event(tournament, last_table=5)
    ann, bo, cy, *_, ida = build.entrants(event, NAMES)
    Player.objects.filter(pk=ann.player_id).update(email="ann@example.org", phone="555 0101", club="Elmira")
    Player.objects.filter(pk=bo.player_id).update(hidden=True)
    Entrant.objects.filter(pk=bo.pk).update(as_strong_as=cy, prize_groups=["Junior"], note="Comes late")
    places = tuple(
        PastResult((name,), place) for place, name in enumerate(["Cy Dunn", "Annie Lee", "Old Hand"], 1)
    )
    past = PastEvent("Autumn Open", datetime.date(2026, 10, 3), places, event_class="Open")
    import_history(tournament.organisation, actor, [past], file_name="autumn.csv")
    NameMatch.objects.create(player=ann.player, past_name="Annie Lee", same=True)
    set_criteria(event, actor, [TierCriterion("Open", 1, 2, Period.LAST)])

    stage = apply_format(event, PLAYOFFS, actor)[0]
    draw_seats(stage, actor, DrawOptions(method="wcc", seed=1, clubs_apart=True))
    publish_seats(stage, actor)
    set_attendance(event, [ida.pk], Entrant.Attendance.ABSENT, actor)
    repair_seats(stage, actor)
    game = games_of(stage)[0]
    tablet = add_device(tournament, actor, name="Tablet 1", first_table=1, last_table=5)
    report(game, "aa=b", (1, 2), device=tablet)
    report(game, "abbb", (1, 2), actor=actor)
    correct(game, "aaab", (1, 2), reason="Ann Lee had the card")
    play_event(event, actor, Random(1))
    return event


def doubles_in_play(tournament, actor=build.ACTOR):
    """With a shootout, an open dispute, a withdrawal and games still to come."""
    event = build.event(tournament, name="Doubles", category="doubles", first_table=6, last_table=8)
    teams = build.entrants(event, ["Jo Ash", "Kit Bay", "Lou Cox", "Max Day", "Nia Eve"])
    Entrant.objects.filter(pk=teams[0].pk).update(team_name="The Ashes")
    stage = apply_format(event, (StagePlan("Round robin", Kind.POOLS),), actor)[0]
    draw_stage(stage, actor, Choices(seed=1))
    stage.refresh_from_db()
    play_games(stage, actor, Random(2), through=1)
    later = games_of(stage, number=3)[0]
    move_game(later, 8, actor)
    game = games_of(stage, number=2)[0]
    report(game, (6, 2), (3, 4))
    report(game, (2, 6), (3, 4))
    withdraw(teams[4], actor)
    record_shootout(stage, actor, places={teams[1]: 1, teams[2]: 2})
    return event


def eventful_tournament(organiser):
    tournament = build.tournament(organiser, venue="Tavistock Arena", time_zone="America/Toronto")
    finished_singles(tournament, Actor.of(organiser))
    doubles = doubles_in_play(tournament, Actor.of(organiser))
    Screen.objects.create(tournament=tournament, name="Stage", event=doubles, panels=["standings"])
    Clock.objects.create(event=doubles, minutes=12, warning_seconds=30)
    set_logo(tournament, Actor.of(organiser), picture())
    tournament.refresh_from_db()
    return tournament


def outcome(tournament):
    """Each event's standings and placings by entrants' numbers, as plain JSON."""
    return {
        event.name: {
            "standings": [
                [stage.name, row.rank, row.entrant.number, row.games, row.points, row.twenties]
                for stage in event.stages.all()
                for row in stage_standings(stage).rows
            ],
            "placings": [[each.place, each.entrant.number] for each in placings(event)],
        }
        for event in tournament.events.all()
    }


def everything_stored():
    rows = [row for model in apps.get_models() for row in model._base_manager.values_list()]
    return " ".join(
        str(bytes(value) if isinstance(value, memoryview) else value) for row in rows for value in row
    )


def without_ids(tournament):
    """Every row of its archive, with each reference replaced by a hash of the row that it names."""
    tables = json.loads(gzip.decompress(write_archive(tournament)))["tables"]
    by_id = {label: {row.get("id", n): row for n, row in enumerate(rows)} for label, rows in tables.items()}

    def entrants(ids):
        return [hash(spelt_out("tournaments.entrant", pk)) for pk in ids]

    def with_ids_spelt_out(name, value):
        if name in ("played", "waived"):
            return [hash(spelt_out("tournaments.game", pk)) for pk in value]
        if name == "gone":
            return entrants(value)
        if name in ("apart", "qualified"):
            return list(map(entrants, value))
        if name in ("field", "places"):
            return [each | {"entrant": entrants([each["entrant"]])} for each in value]
        return [
            pool
            | {"places": with_ids_spelt_out("places", pool["places"])}
            | {"games": [[n, entrants(a), entrants(b), *rest] for n, a, b, *rest in pool["games"]]}
            for pool in value
        ]

    @cache
    def spelt_out(label, pk):
        if pk is None:
            return None
        row = {name: value for name, value in by_id[label][pk].items() if name != "id"}
        for name, key in PARTS[label].fields.items():
            if key.is_relation:
                row[name] = hash(spelt_out(key.related_model._meta.label_lower, row[name]))
        for name in IDS_IN_JSON.get(label, ()):
            row[name] = with_ids_spelt_out(name, row[name])
        return json.dumps(row, sort_keys=True)

    return {label: sorted(spelt_out(label, pk) for pk in rows) for label, rows in by_id.items()}


def sample_files():
    """Fill a new data folder. Its one account has no password."""
    storage.open_data_folder()
    storage.migrate()
    tournament = eventful_tournament(User.objects.create_superuser("olive"))
    return {
        "tournament.twenties": write_archive(tournament),
        "database.sqlite3.gz": gzip.compress(take_snapshot(BY_HAND).path.read_bytes(), mtime=0),
        "outcome.json": f"{json.dumps(outcome(tournament))}\n".encode(),
    }
