"""Snapshots when the clock is wrong, a file is open or unreadable, or a process was killed."""

import io
import os
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import close_old_connections, connection
from django.urls import reverse
from django.utils import timezone

from exchange.services import snapshots
from exchange.services.restore import changes_since
from exchange.services.snapshot_files import KEEP_NEWEST, snapshots_in
from tests.builders import build
from tournaments.errors import Refusal
from tournaments.models import Tournament
from tournaments.services.tournaments import edit_tournament

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    (settings.DATA_DIR / "snapshots").mkdir(parents=True)
    return settings.DATA_DIR


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick.2027").mkdir()
    return tmp_path / "stick.2027"


def taken():
    return snapshots_in(snapshots.snapshot_folder())


def restore(path):
    call_command("restore", path, stdout=io.StringIO())


def venue():
    return Tournament.objects.get().venue


def as_0_1_0_left_them(folder, count):
    for minute in range(count):
        (folder / f"twenties-{timezone.now():%Y%m%d-%H}{minute:02}00-000000-Automatic.sqlite3").touch()


@pytest.mark.parametrize("back", [timedelta(hours=1), timedelta(days=365)], ids=["an hour", "a year"])
def test_the_last_snapshot_is_the_newest_although_the_clock_went_back(tournament, stick, monkeypatch, back):
    for folder in (snapshots.snapshot_folder(), stick):
        as_0_1_0_left_them(folder, 40)
    snapshots.set_second_folder(stick)
    earlier, now = taken()[0], timezone.now
    monkeypatch.setattr(timezone, "now", lambda: now() - back)
    edit_tournament(tournament, build.ACTOR, venue="Arena")
    last = snapshots.take_snapshot(snapshots.AUTOMATIC)
    edit_tournament(tournament, build.ACTOR, venue="A mistake")

    assert taken()[:2] == [last, earlier]
    assert sorted(stick.iterdir())[-1].name == last.path.name
    assert [len(changes_since(each)) for each in (last, earlier)] == [1, 2]
    restore(stick)
    assert venue() == "Arena"
    assert taken()[0].reason == "Before restoring"
    restore(taken()[0].path)
    assert venue() == "A mistake"


def test_snapshots_without_numbers_are_ordered_by_time_and_odd_names_are_passed_over(stick):
    as_0_1_0_left_them(stick, 3)
    (stick / "twenties-20271399-000000-000000-Automatic.sqlite3").touch()
    assert [each.taken_at.minute for each in snapshots_in(stick)] == [2, 1, 0]


@pytest.mark.parametrize("copy_to", [snapshots.set_second_folder, snapshots.back_up])
def test_a_spare_laptop_numbers_its_snapshots_after_those_on_the_stick(stick, copy_to):
    (stick / "twenties-no000340-20990605-080000-000000-Automatic.sqlite3").touch()
    copy_to(stick)
    assert [each.number for each in snapshots_in(stick)] == [341, 340]


def test_changes_made_since_a_restore_are_counted_although_their_ids_repeat(tournament):
    first = snapshots.take_snapshot("First")
    edit_tournament(tournament, build.ACTOR, venue="Arena")
    second = snapshots.take_snapshot("Second")
    restore(first.path)
    edit_tournament(Tournament.objects.get(), build.ACTOR, venue="Legion hall")
    assert len(changes_since(second)) == 1


def test_restoring_the_next_snapshot_to_be_pruned_keeps_it(tournament):
    oldest = snapshots.take_snapshot(snapshots.AUTOMATIC)
    for number in range(2, KEEP_NEWEST + 1):
        oldest.path.with_name(oldest.path.name.replace("no000001", f"no{number:06}")).touch()
    restore(oldest.path)
    assert oldest.path.exists()

    # As during a download. Windows then refuses to remove it.
    with oldest.path.open("rb"):
        snapshots.take_snapshot(snapshots.AUTOMATIC)
    snapshots.take_snapshot(snapshots.AUTOMATIC)
    assert not oldest.path.exists()


def test_an_unreadable_second_folder_stops_no_restore_or_upgrade_and_can_be_unset(client, stick, monkeypatch):
    client.force_login(build.user(is_superuser=True))
    snapshots.set_second_folder(stick)

    def refusing(call):
        def refuse(path, *arguments, **options):
            if str(path).startswith(str(stick)):
                raise PermissionError(13, "Permission denied")
            return call(path, *arguments, **options)

        return refuse

    for name in ("stat", "listdir", "scandir", "open"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))

    restore(taken()[0].path)
    call_command("migrate", "sessions", "zero", verbosity=0)
    call_command("migrate", "sessions", verbosity=0)
    assert "Before upgrading" in {each.reason for each in taken()}
    with pytest.raises(CommandError, match=r"cannot be read|no snapshot at"):
        restore(stick)
    client.force_login(build.user(is_superuser=True))
    page = reverse("exchange:snapshots")
    assert "is not in" in client.get(page).text
    assert "Permission denied" in client.post(page, {"folder": stick}).text
    client.post(page, {"folder": ""})
    assert snapshots.second_folder() is None


def test_a_stick_that_is_out_does_not_become_a_file(stick):
    snapshots.set_second_folder(stick)
    stick.rename(stick.with_name("pocket"))
    snapshots.take_snapshot(snapshots.AUTOMATIC)
    assert not stick.exists()


def test_copies_that_a_killed_process_left_go_with_the_next_snapshot(data_dir, stick):
    snapshots.set_second_folder(stick)
    (data_dir / "tmpk2x").mkdir()
    left = [
        *(data_dir / "snapshots" / name for name in (".twenties-a1.part", ".twenties-a1.part-journal")),
        data_dir / "tmpk2x" / "incoming.sqlite3",
        stick / ".twenties-b2.part",
    ]
    for path in (*left, stick / "holiday.part"):
        path.touch()
    snapshots.take_snapshot(snapshots.AUTOMATIC)
    assert [path for path in left if path.exists()] == []
    assert (stick / "holiday.part").exists()


def test_a_large_upload_has_no_file_that_a_kill_could_leave(rf):
    contents = os.urandom(3_000_000)
    request = rf.post("/", {"file": SimpleUploadedFile("big.sqlite3", contents)})
    with request.FILES["file"] as file:
        assert (file.name, file.size, file.read()) == ("big.sqlite3", len(contents), contents)
        assert not hasattr(file, "temporary_file_path")


@pytest.fixture
def live(tournament, data_dir):
    """Points Django at a copy of the database, which a test may damage."""
    edit_tournament(tournament, build.ACTOR, venue="Arena")
    path, real = data_dir / "twenties.sqlite3", connection.settings_dict["NAME"]
    path.write_bytes(snapshots.take_snapshot("Sound").path.read_bytes())
    connection.close()
    connection.settings_dict["NAME"] = str(path)
    yield path
    connection.close()
    connection.settings_dict["NAME"] = real


def damage(path, offset):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 4096)


def test_a_damaged_database_is_restored_under_whoever_has_it_open(live):
    with closing(sqlite3.connect(live)) as other:
        other.execute("PRAGMA journal_mode=WAL")
        [page] = other.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'scoring_report'").fetchone()
        damage(live, (page - 1) * 4096)
        restore(taken()[0].path)
        assert other.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert venue() == "Arena"
    assert len(list(live.parent.glob("damaged-*.sqlite3"))) == 1


def test_a_ruined_database_that_cannot_be_moved_aside_is_left_as_it_is(live, monkeypatch):
    def in_use(*details):
        raise PermissionError(13, "The file is being used by another process")

    damage(live, 0)
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "replace", in_use)
    with live.open("rb"), pytest.raises(CommandError, match="Close every Twenties window") as refusal:
        restore(taken()[0].path)
    assert isinstance(refusal.value.__cause__, Refusal)
    assert list(live.parent.glob("damaged-*")) == []

    monkeypatch.undo()
    restore(taken()[0].path)
    assert venue() == "Arena"


if sys.platform != "win32":

    def test_a_server_does_not_go_on_saving_to_a_file_that_was_moved_aside(live):
        edit_tournament(Tournament.objects.get(), build.ACTOR, venue="Lost with the damage")
        for path in list(live.parent.glob(f"{live.name}*")):
            path.rename(path.with_name(f"damaged-{path.name}"))
        live.write_bytes(taken()[0].path.read_bytes())
        close_old_connections()
        assert venue() == "Arena"
