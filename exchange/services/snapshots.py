"""Copies of the embedded database, each a whole SQLite file that another installation can restore."""

import logging
import os
import re
import shutil
import sqlite3
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.storage import explain

logger = logging.getLogger(__name__)

AUTOMATIC, BY_HAND = "Automatic", "By hand"
KEEP_NEWEST, KEEP_HOURS, KEEP_DAYS = 30, 24, 30
#: A snapshot never takes the last of the disk, which results need more.
SPARE_BYTES = 20_000_000

_TIME = "%Y%m%d-%H%M%S-%f"
_NAME = re.compile(r"twenties-(\d{8}-\d{6}-\d{6})-([\w-]*)\.sqlite3")


@dataclass(frozen=True)
class Snapshot:
    path: Path
    taken_at: datetime
    reason: str

    @property
    def size(self) -> int:
        return self.path.stat().st_size


def are_possible() -> bool:
    return connection.vendor == "sqlite"


def database_file() -> Path:
    if not are_possible():
        raise Refusal(_("Snapshots are for the embedded database. Back up PostgreSQL with pg_dump."))
    return Path(connection.settings_dict["NAME"])


def snapshot_folder() -> Path:
    return settings.DATA_DIR / "snapshots"


def snapshots_in(folder: Path) -> list[Snapshot]:
    """Newest first."""
    matches = (_NAME.fullmatch(path.name) for path in sorted(folder.glob("twenties-*"), reverse=True))
    return [
        Snapshot(
            folder / match[0],
            datetime.strptime(match[1], _TIME).replace(tzinfo=UTC),
            match[2].replace("-", " "),
        )
        for match in matches
        if match
    ]


def take_snapshot(reason: str) -> Snapshot:
    """Copy the database as last committed, here and to the second folder. Writers are not held up."""
    source, folder, now = database_file(), snapshot_folder(), timezone.now()
    # Plain letters, since the file may go by USB stick to a computer that spells accents otherwise.
    plain = unicodedata.normalize("NFKD", reason).encode("ascii", "ignore").decode()
    words = "-".join(re.findall(r"\w+", plain))[:50]
    path = folder / f"twenties-{now:{_TIME}}-{words}.sqlite3"
    with _refusing_in(folder):
        folder.mkdir(exist_ok=True)
        if shutil.disk_usage(folder).free < source.stat().st_size + SPARE_BYTES:
            raise Refusal(_("The disk is nearly full, so no snapshot was taken. Free some space."))
        with _whole_or_absent(path) as part, closing(sqlite3.connect(source, timeout=20)) as database:
            database.execute("VACUUM INTO ?", [str(part)])
        prune(folder)
    snapshot = Snapshot(path, now, reason)
    if second := second_folder():
        with _logging_refusals():
            copy_snapshot(snapshot, second)
            with _refusing_in(second):
                prune(second)
    return snapshot


def try_snapshot(reason: str) -> Snapshot | None:
    """Take a snapshot if one can be taken. The tournament goes on either way."""
    if are_possible():
        with _logging_refusals():
            return take_snapshot(reason)
    return None


def copy_snapshot(snapshot: Snapshot, to: Path) -> Path:
    """Copy into the folder `to`, or else to a file of that name."""
    path = to / snapshot.path.name if to.is_dir() or not to.suffix else to
    if path.resolve() == database_file().resolve():
        raise Refusal(_("That is the database itself. Choose another name."))
    with _refusing_in(path.parent), _whole_or_absent(path) as part:
        shutil.copyfile(snapshot.path, part)
    return path


def prune(folder: Path) -> None:
    """Keep the newest, the last of each recent hour and day of use, and all that were taken by hand."""
    snapshots = snapshots_in(folder)
    kept = set(snapshots[:KEEP_NEWEST])
    for period, count in (("%Y%m%d%H", KEEP_HOURS), ("%Y%m%d", KEEP_DAYS)):
        last_of_each = {f"{each.taken_at:{period}}": each for each in reversed(snapshots)}
        kept.update(list(last_of_each.values())[-count:])
    for snapshot in snapshots:
        if snapshot not in kept and snapshot.reason != BY_HAND:
            snapshot.path.unlink(missing_ok=True)


def second_folder() -> Path | None:
    note = _second_folder_note()
    return Path(text) if note.exists() and (text := note.read_text("utf-8")) else None


def set_second_folder(folder: Path | None) -> None:
    """Copy a snapshot to `folder` now, and every later one too."""
    if folder is None:
        _second_folder_note().unlink(missing_ok=True)
        return
    if not folder.is_absolute() or not folder.is_dir():
        raise Refusal(
            _("There is no folder at %s on the computer that runs Twenties.") % folder, field="folder"
        )
    if folder.resolve() == snapshot_folder().resolve():
        raise Refusal(_("Snapshots are already kept there. Choose another disk."), field="folder")
    copy_snapshot(take_snapshot(AUTOMATIC), folder)
    _second_folder_note().write_text(str(folder), "utf-8")


def _second_folder_note() -> Path:
    # Not in the database: the path means nothing on the computer that a snapshot is restored to.
    return settings.DATA_DIR / "second-folder"


@contextmanager
def _whole_or_absent(path: Path) -> Iterator[Path]:
    """Write under another name, and take the real one only once every byte is on the disk."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".twenties-", suffix=".part")
    os.close(handle)
    part = Path(name)
    try:
        yield part
        with part.open("r+b") as file:
            os.fsync(file)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


@contextmanager
def _refusing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        details = {"folder": folder, "cause": explain(error) or getattr(error, "strerror", str(error))}
        raise Refusal(_("No snapshot could be saved in %(folder)s. %(cause)s") % details) from error


@contextmanager
def _logging_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        logger.warning("%s", refusal)
