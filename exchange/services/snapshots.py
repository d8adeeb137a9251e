"""Copies of the embedded database, each a whole SQLite file that another installation can restore."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import BaseFileLock, FileLock

from exchange.services.snapshot_files import (
    AUTOMATIC,
    BY_HAND,
    Snapshot,
    name_for,
    next_number,
    prune,
    remove_unfinished,
    snapshots_in,
    whole_or_absent,
)
from tournaments.errors import Refusal
from tournaments.storage import explain

logger = logging.getLogger(__name__)

#: A snapshot never takes the last of the disk, which results need more.
SPARE_BYTES = 20_000_000


def are_possible() -> bool:
    return connection.vendor == "sqlite"


def database_file() -> Path:
    if not are_possible():
        raise Refusal(_("Snapshots are for the embedded database. Back up PostgreSQL with pg_dump."))
    return Path(connection.settings_dict["NAME"])


def snapshot_folder() -> Path:
    return settings.DATA_DIR / "snapshots"


def connect(path: Path) -> closing[sqlite3.Connection]:
    """A connection apart from Django's, for a `with` block."""
    return closing(sqlite3.connect(path, timeout=20))


@contextmanager
def exclusively() -> Iterator[None]:
    """Be the only one, in any process, who writes or removes snapshots. Blocks may be nested."""
    lock = _lock_at(settings.DATA_DIR / "snapshots.lock")
    with _refusing_in(snapshot_folder()):
        snapshot_folder().mkdir(exist_ok=True)
        lock.acquire(timeout=60)
    try:
        if lock.lock_counter == 1:
            _remove_leftovers()
        yield
    finally:
        lock.release()


def take_snapshot(reason: str, *, follows: Path | None = None, pruning: bool = True) -> Snapshot:
    """Copy the database as last committed, here and to the second folder. Writers are not held up.

    `follows` is another folder that it will be copied to, in which it must count as the newest.
    """
    source, folder, second = database_file(), snapshot_folder(), second_folder()
    with exclusively():
        number, now = next_number(*filter(None, (folder, second, follows))), timezone.now()
        snapshot = Snapshot(folder / name_for(number, now, reason), number, now, reason)
        with _refusing_in(folder):
            if shutil.disk_usage(folder).free < source.stat().st_size + SPARE_BYTES:
                raise Refusal(_("The disk is nearly full, so no snapshot was taken. Free some space."))
            with whole_or_absent(snapshot.path) as part, connect(source) as database:
                database.execute("VACUUM INTO ?", [str(part)])
        if second:
            with _logging_refusals():
                _copy(snapshot, second / snapshot.path.name)
        if pruning:
            for each in filter(None, (folder, second)):
                prune(each)
    return snapshot


def try_snapshot(reason: str) -> Snapshot | None:
    """Take a snapshot if one can be taken. The tournament goes on either way."""
    if are_possible():
        with _logging_refusals():
            return take_snapshot(reason)
    return None


def back_up(to: Path) -> Path:
    """Take a snapshot, and copy it into the folder `to`, or else to a file of that name."""
    with _refusing_in(to):
        is_folder = to.is_dir() or not to.suffix
        if to.resolve() == database_file().resolve():
            raise Refusal(_("That is the database itself. Choose another name."))
    with exclusively():
        snapshot = take_snapshot(BY_HAND, follows=to)
        return _copy(snapshot, to / snapshot.path.name if is_folder else to)


def second_folder() -> Path | None:
    try:
        text = _second_folder_note().read_text("utf-8", "replace")
    except OSError:
        return None
    return Path(text) if text.isprintable() and text else None


def second_folder_is_current() -> bool:
    """Whether the newest snapshot is in the second folder too."""
    second, taken = second_folder(), snapshots_in(snapshot_folder())
    copies = {each.path.name for each in snapshots_in(second)} if second else set()
    return bool(taken) and taken[0].path.name in copies


def second_folder_shares_the_disk() -> bool:
    """Whether it is on the data's own drive. Another drive may still be a part of the same disk."""
    with suppress(OSError):
        if second := second_folder():
            return second.stat().st_dev == settings.DATA_DIR.stat().st_dev
    return False


def set_second_folder(folder: Path | None) -> None:
    """Copy a snapshot to `folder` now, and every later one too."""
    if folder is None:
        with _refusing_in(settings.DATA_DIR):
            _second_folder_note().unlink(missing_ok=True)
        return
    with _refusing_in(folder):
        if not folder.is_absolute() or not folder.is_dir():
            raise Refusal(
                _("There is no folder at %s on the computer that runs Twenties.") % folder, field="folder"
            )
        if folder.resolve() == snapshot_folder().resolve():
            raise Refusal(_("Snapshots are already kept there. Choose another disk."), field="folder")
    with exclusively(), _refusing_in(settings.DATA_DIR):
        snapshot = take_snapshot(AUTOMATIC, follows=folder)
        _copy(snapshot, folder / snapshot.path.name)
        _second_folder_note().write_text(str(folder), "utf-8")


@contextmanager
def _refusing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        details = {"folder": folder, "cause": explain(error) or getattr(error, "strerror", None) or error}
        raise Refusal(_("No snapshot could be saved in %(folder)s. %(cause)s") % details) from error


def _copy(snapshot: Snapshot, path: Path) -> Path:
    remove_unfinished(path.parent)
    with _refusing_in(path.parent), whole_or_absent(path) as part:
        shutil.copyfile(snapshot.path, part)
    return path


def _remove_leftovers() -> None:
    remove_unfinished(snapshot_folder())
    # Where version 0.1.0 put a snapshot while restoring it.
    for path in list(settings.DATA_DIR.glob("tmp*/incoming.sqlite3")):
        shutil.rmtree(path.parent, ignore_errors=True)


def _second_folder_note() -> Path:
    # Not in the database: the path means nothing on the computer that a snapshot is restored to.
    return settings.DATA_DIR / "second-folder"


@cache
def _lock_at(path: Path) -> BaseFileLock:
    return FileLock(path)


@contextmanager
def _logging_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        logger.warning("%s", refusal)
