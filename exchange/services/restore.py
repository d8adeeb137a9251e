"""Going back to a snapshot, on this computer or a spare one."""

import shutil
import sqlite3
import tempfile
import uuid
from contextlib import closing
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext as _

from exchange.archives.reading import GZIP
from exchange.services.snapshots import database_file, take_snapshot
from tournaments import storage
from tournaments.errors import Refusal


def restore_snapshot(file: IO[bytes]) -> None:
    """Replace everything with the snapshot in `file`, all at once. What it replaces is kept as a snapshot.

    A running server may go on running.
    """
    live = database_file()
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        path = Path(folder) / "incoming.sqlite3"
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        _refuse_archive(path)
        with closing(sqlite3.connect(path)) as incoming:
            _make_ready(incoming)
            _put_aside(live)
            with closing(sqlite3.connect(live, timeout=20)) as database:
                incoming.backup(database)
    storage.migrate()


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
    with closing(sqlite3.connect(live, timeout=20)) as database:
        sound = _is_sound(database)
    if sound:
        take_snapshot("Before restoring")
        return
    connection.close()
    prefix = f"damaged-{timezone.now():%Y%m%d-%H%M%S}-"
    for path in list(live.parent.glob(f"{live.name}*")):
        path.rename(path.with_name(prefix + path.name))


def _is_sound(database: sqlite3.Connection) -> bool:
    try:
        return database.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.OperationalError:
        # A locked file or a full disk says nothing of the contents.
        raise
    except sqlite3.DatabaseError:
        return False
