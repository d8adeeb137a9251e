"""Opening the data folder and its database, and saying plainly what is wrong with them."""

import errno
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.core.management import call_command
from django.db import DatabaseError, IntegrityError, InterfaceError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.errors import Refusal
from tournaments.models import Installation

_POSTGRESQL_DISK_FULL = "53100"
_POSTGRESQL_FOREIGN_KEY = "23503"
UNWRITABLE = gettext_lazy(
    "The database cannot be written to. Check that its disk is connected, is not full and is not read-only."
)


def open_data_folder() -> None:
    """Make the folder, check that it can be written to, and keep the secret key in it."""
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Not by tempfile, which on Windows tries two billion names in a folder that refuses it.
        trial = settings.DATA_DIR / f".trial-{os.getpid()}"
        trial.touch()
        trial.unlink(missing_ok=True)
        if not os.environ.get("SECRET_KEY"):
            _keep_secret_key(settings.SECRET_KEY_FILE)
    except OSError as error:
        problem = _("Twenties cannot write to %(folder)s: %(cause)s. Choose another folder with --data-dir.")
        details = {"folder": settings.DATA_DIR, "cause": error.strerror}
        raise Refusal(explain(error) or problem % details) from error


def _keep_secret_key(path: Path) -> None:
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    if not path.read_text().strip():
        path.write_text(settings.SECRET_KEY)


def migrate() -> None:
    """Bring the database up to this version, unless a later version has already changed it."""
    executor = MigrationExecutor(connection)
    refuse_newer(set(executor.loader.applied_migrations))
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False)
    Installation.get()


def refuse_newer(applied: set[tuple[str, str]]) -> None:
    """Refuse a database with migrations, given as (app, name), that this version does not have."""
    known = MigrationLoader(None).disk_migrations
    labels = {app.label for app in apps.get_app_configs()}
    if any(migration not in known and migration[0] in labels for migration in applied):
        raise Refusal(
            _("This data is from a newer version of Twenties. Install that version. Nothing was changed.")
        )


def is_row_gone(error: BaseException) -> bool:
    """Whether a row that had been read was deleted before it could be read again, saved or referred to."""
    if isinstance(error, IntegrityError):
        return (
            getattr(error.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_CONSTRAINT_FOREIGNKEY
            or getattr(error.__cause__, "sqlstate", None) == _POSTGRESQL_FOREIGN_KEY
        )
    # Django itself raises a plain DatabaseError, with no driver's error behind it, when a save finds no row.
    return isinstance(error, ObjectDoesNotExist) or (type(error) is DatabaseError and not error.__cause__)


def explain(error: BaseException) -> str | None:
    """What a user can do about a failure to read or write. None if it looks like a bug."""
    cause = error if isinstance(error, OSError) else error.__cause__ or error
    # The low byte of an SQLite code is its family.
    sqlite_code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if (
        sqlite_code == sqlite3.SQLITE_FULL
        or getattr(cause, "errno", None) == errno.ENOSPC
        or getattr(cause, "sqlstate", None) == _POSTGRESQL_DISK_FULL
    ):
        return _("The disk is full, so this was not saved. Free some space, then try again.")
    match sqlite_code:
        case sqlite3.SQLITE_IOERR | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN:
            return str(UNWRITABLE)
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return _("The database is damaged. Go back to a snapshot with “%s restore”.") % settings.COMMAND
        case sqlite3.SQLITE_BUSY:
            return _("The database is busy. Try again in a moment.")
    if connection.vendor != "sqlite" and isinstance(error, OperationalError | InterfaceError):
        return _("The database is not answering. Check that PostgreSQL is running.")
    return None
