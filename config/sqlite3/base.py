"""Django's SQLite backend, but one that keeps a connection only while it is good for saving results."""

import os
import sqlite3
from pathlib import Path
from typing import Any

from django.db.backends.sqlite3 import base


class DatabaseWrapper(base.DatabaseWrapper):
    #: False if the files were read-only when they were opened, which SQLite never looks at again.
    _opened_for_writing = True
    _opened_file: int | None = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        opened: sqlite3.Connection = super().get_new_connection(conn_params)
        self._opened_file = self._present_file()
        self._opened_for_writing = _can_write(opened)
        return opened

    def close_if_unusable_or_obsolete(self) -> None:
        """Django calls this before and after each request."""
        # Restoring over a damaged database puts another file in its place.
        if self.connection and not (self._opened_for_writing and self._opened_file == self._present_file()):
            self.close()
        super().close_if_unusable_or_obsolete()

    def can_save(self) -> bool:
        """Whether this connection could save, and so could the next that is opened."""
        file = Path(self.settings_dict["NAME"])
        return self._opened_for_writing and all(os.access(path, os.W_OK) for path in (file, file.parent))

    def _present_file(self) -> int | None:
        try:
            return Path(self.settings_dict["NAME"]).stat().st_ino
        except OSError:
            return None


def _can_write(database: sqlite3.Connection) -> bool:
    """Begin a write and take it back, without waiting for anyone else's."""
    [patience] = database.execute("PRAGMA busy_timeout").fetchone()
    try:
        database.executescript("PRAGMA busy_timeout=0; BEGIN; PRAGMA user_version=0")
    except sqlite3.OperationalError as error:
        # SQLite refuses a read-only connection before it looks for another writer.
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
    finally:
        database.rollback()
        database.execute(f"PRAGMA busy_timeout={patience}")
    return True
