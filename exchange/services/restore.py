"""Going back to a snapshot, on this computer or a spare one."""

import shutil
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from exchange.archives.reading import GZIP
from exchange.services.snapshot_files import Snapshot, scratch_file
from exchange.services.snapshots import connect, database_file, exclusively, snapshot_folder, take_snapshot
from tournaments import storage
from tournaments.errors import Refusal


def restore_snapshot(file: IO[bytes]) -> None:
    """Replace everything with the snapshot in `file`, all at once. What it replaces is kept as a snapshot.

    A running server may go on running.
    """
    live = database_file()
    with exclusively(), _refusing(), scratch_file(snapshot_folder()) as path:
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        _refuse_archive(path)
        with connect(path) as incoming:
            _make_ready(incoming)
            _put_aside(live)
            with connect(live) as database:
                database.execute("PRAGMA fullfsync=ON")
                incoming.backup(database)
    storage.migrate()


def changes_since(snapshot: Snapshot) -> list[int]:
    """The ids of the log's entries that `snapshot` lacks, newest first."""
    # Times cannot be compared, since a clock can go back, and ids alone repeat after a restore.
    lacking = """
        SELECT id, at FROM main.tournaments_auditentry
        EXCEPT SELECT id, at FROM earlier.tournaments_auditentry ORDER BY id DESC
    """
    # Restoring says what is wrong with a file that cannot be read.
    with suppress(sqlite3.Error), connect(database_file()) as database:
        database.execute("ATTACH ? AS earlier", [str(snapshot.path)])
        return [pk for pk, _at in database.execute(lacking)]
    return []


def _refuse_archive(path: Path) -> None:
    with path.open("rb") as file:
        if file.read(len(GZIP)) == GZIP:
            advice = _(
                "That looks like one tournament’s archive. Add it with “Restore an archive” on the home "
                "page, or with “%s unarchive”."
            )
            raise Refusal(advice % settings.COMMAND, field="file")


def _make_ready(incoming: sqlite3.Connection) -> None:
    unusable = _("That file is not a Twenties snapshot, or it is damaged. Nothing was changed.")
    if not _is_sound(incoming):
        raise Refusal(unusable, field="file")
    try:
        storage.refuse_newer(set(incoming.execute("SELECT app, name FROM django_migrations")))
        with incoming:
            # Revisions will repeat, so whatever was cached under the old epoch must be dropped.
            incoming.execute("UPDATE tournaments_installation SET epoch = ?", [uuid.uuid4().hex])
            # A snapshot taken before a draw holds that draw's job, which would otherwise run again.
            incoming.execute("DELETE FROM tournaments_job")
    except sqlite3.Error as error:
        raise Refusal(storage.explain(error) or unusable, field="file") from error


def _put_aside(live: Path) -> None:
    if not live.exists():
        return
    with connect(live) as database:
        sound = _is_sound(database)
    if sound:
        # Pruning now could take the very snapshot that is being restored.
        take_snapshot("Before restoring", pruning=False)
    else:
        _put_damaged_aside(live)


def _put_damaged_aside(live: Path) -> None:
    """Keep what is left under another name, in case something can be saved from it."""
    prefix = f"damaged-{timezone.now():%Y%m%d-%H%M%S-%f}-"
    aside = live.with_name(prefix + live.name)
    # While SQLite can copy it, it can also write over it, and so nobody needs to let go of the file.
    with suppress(sqlite3.DatabaseError), connect(live) as database, connect(aside) as copy:
        database.backup(copy)
        return
    aside.unlink(missing_ok=True)
    connection.close()
    try:
        # The database comes first, so that a refusal leaves it together with its log.
        for path in sorted(live.parent.glob(f"{live.name}*")):
            path.replace(path.with_name(prefix + path.name))
    except PermissionError as error:
        advice = _(
            "The damaged database cannot be moved aside, and nothing was changed. Close every Twenties "
            "window and any other program that has %(file)s open, then run “%(command)s restore”."
        )
        raise Refusal(advice % {"file": live, "command": settings.COMMAND}) from error


def _is_sound(database: sqlite3.Connection) -> bool:
    try:
        return database.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.OperationalError:
        # A locked file or a full disk says nothing of the contents.
        raise
    except sqlite3.DatabaseError:
        return False


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = storage.explain(error) or getattr(error, "strerror", None) or error
        raise Refusal(_("The snapshot could not be restored. %(cause)s") % {"cause": cause}) from error
