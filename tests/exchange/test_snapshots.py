import gzip
import io
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.urls import reverse
from playwright.sync_api import expect

from config.housekeeping import ChangeWatcher
from exchange.services import snapshots
from exchange.services.restore import restore_snapshot
from tests.builders import build
from tests.harness.chromium import screenshot
from tournaments.errors import Refusal
from tournaments.models import Installation, Job, Tournament
from tournaments.services.tournaments import delete_tournament, edit_tournament

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()


def taken():
    return snapshots.snapshots_in(snapshots.snapshot_folder())


def restore(snapshot):
    with snapshot.path.open("rb") as file:
        restore_snapshot(file)


def test_a_deletion_can_be_undone_and_so_can_the_undoing(tournament):
    epoch = Installation.get().epoch
    delete_tournament(tournament, build.ACTOR)
    [before] = taken()
    assert before.reason == "Before deleting Spring Open"

    restore(before)
    assert Tournament.objects.get().name == "Spring Open"
    assert Installation.get().epoch != epoch

    restore(taken()[0])
    assert not Tournament.objects.exists()


def test_a_job_that_was_running_at_the_snapshot_is_not_run_again(tournament):
    tournament.jobs.create(kind="draw_seats", status=Job.Status.RUNNING)
    restore(snapshots.take_snapshot("Before drawing"))
    assert not Job.objects.exists()


def test_an_automatic_snapshot_is_taken_only_after_a_change(tournament):
    watcher, counts = ChangeWatcher(), []
    for venue in ("Arena", None, "Legion hall"):
        if venue:
            edit_tournament(tournament, build.ACTOR, venue=venue)
        watcher.snapshot_if_changed()
        counts.append(len(taken()))
    assert counts == [1, 1, 2]


def test_a_snapshot_is_taken_before_a_migration_but_not_when_there_is_none_to_apply():
    call_command("migrate", "sessions", verbosity=0)
    assert taken() == []

    call_command("migrate", "sessions", "zero", verbosity=0)
    reasons = [snapshot.reason for snapshot in taken()]
    call_command("migrate", "sessions", verbosity=0)

    assert reasons == ["Before upgrading"]


def test_old_snapshots_are_thinned_but_those_taken_by_hand_stay(tmp_path):
    start = datetime(2027, 6, 5, 8, tzinfo=UTC)
    (tmp_path / "twenties-20200101-080000-000000-By-hand.sqlite3").touch()
    (tmp_path / "twenties-notes.txt").touch()
    for minutes in range(0, 180, 2):
        time = start + timedelta(minutes=minutes)
        (tmp_path / f"twenties-{time:%Y%m%d-%H%M%S-%f}-Automatic.sqlite3").touch()
    (tmp_path / "twenties-20200101-080001-000000-Automatic.sqlite3").touch()

    snapshots.prune(tmp_path)

    times = [f"{each.taken_at:%H:%M:%S}" for each in snapshots.snapshots_in(tmp_path)]
    assert times[29:] == ["10:00:00", "09:58:00", "08:58:00", "08:00:01", "08:00:00"]
    assert (tmp_path / "twenties-notes.txt").exists()


def test_a_stick_that_is_pulled_out_stops_nothing_and_the_page_says_so(client, tmp_path):
    client.force_login(build.user(is_superuser=True))
    (stick := tmp_path / "stick").mkdir()
    snapshots.set_second_folder(stick)
    snapshots.take_snapshot("Second")
    assert [each.path.name for each in snapshots.snapshots_in(stick)] == [each.path.name for each in taken()]

    stick.rename(tmp_path / "pocket")
    snapshots.take_snapshot("Third")

    assert len(taken()) == 3
    assert not stick.exists()
    assert "Check that it is plugged in" in client.get(reverse("exchange:snapshots")).text


def altered(statement):
    path = snapshots.take_snapshot("Sample").path
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(statement)
    return path.read_bytes()


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (lambda: b"name,rating\n" * 100, "not a Twenties snapshot"),
        (lambda: gzip.compress(b"{}"), "one tournament’s archive"),
        (lambda: b"", "not a Twenties snapshot"),
        (lambda: altered("SELECT 1")[:50_000], "damaged"),
        (lambda: altered("DROP TABLE tournaments_installation"), "not a Twenties snapshot"),
        (
            lambda: altered("UPDATE django_migrations SET name = '9999' WHERE app = 'scoring'"),
            "newer version",
        ),
    ],
)
def test_a_file_that_cannot_be_restored_changes_nothing(contents, message):
    file = io.BytesIO(contents())
    build.tournament()
    with pytest.raises(Refusal, match=message):
        restore_snapshot(file)
    assert Tournament.objects.count() == 1


def test_a_snapshots_name_is_one_that_any_file_system_takes():
    snapshots.take_snapshot("Before drawing Coupe d’été 東京/2")
    assert [each.reason for each in taken()] == ["Before drawing Coupe dete 2"]


def test_backup_copies_to_a_folder_and_never_over_the_database(tmp_path):
    call_command("backup", tmp_path, stdout=io.StringIO())
    assert [each.reason for each in snapshots.snapshots_in(tmp_path)] == ["By hand"]
    with pytest.raises(CommandError, match="the database itself"):
        call_command("backup", snapshots.database_file())


def test_restore_and_archive_list_their_choices_when_given_none(tournament):
    taken = snapshots.take_snapshot("Sample")
    assert str(taken.path) in call_command("restore", stdout=io.StringIO()).splitlines()
    listed = f"{tournament.pk}  {tournament.date}  {tournament.name}"
    assert listed in call_command("archive", stdout=io.StringIO())
    with pytest.raises(CommandError, match=f"(?s)no tournament 0.*{listed}"):
        call_command("archive", 0)


def test_only_the_owner_can_download_a_snapshot(organiser_client):
    name = snapshots.take_snapshot("Sample").path.name
    assert organiser_client.get(reverse("exchange:download_snapshot", args=[name])).status_code == 403


def test_the_owner_takes_downloads_and_restores_a_snapshot(visit, tournament, organiser):
    User.objects.update(is_superuser=True)
    page = visit(reverse("exchange:snapshots"), user=organiser)
    page.get_by_role("button", name="Take a snapshot now").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    edit_tournament(tournament, build.ACTOR, name="Renamed by mistake")

    page.get_by_role("link", name="Restore…").click()
    expect(page.get_by_text("This undoes 1 change.")).to_be_visible()
    screenshot(page, "restore")
    page.get_by_role("button", name="Restore this snapshot").click()
    expect(page.get_by_role("status")).to_contain_text("Restored")
    assert Tournament.objects.get().name == "Spring Open"
    screenshot(page, "backups")

    build.tournament(organiser)
    page.get_by_label("Snapshot file").set_input_files(download.value.path())
    page.get_by_label("Replace all tournaments").check()
    page.get_by_role("button", name="Restore this file").click()
    expect(page.get_by_role("status")).to_contain_text("Restored")
    assert Tournament.objects.count() == 1
