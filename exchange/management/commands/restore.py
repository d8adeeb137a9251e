from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from exchange.services.restore import restore_snapshot
from exchange.services.snapshots import database_file, snapshot_folder, snapshots_in
from tournaments import storage
from tournaments.errors import Refusal
from tournaments.management.base import DataCommand

LISTED = 10


class Command(DataCommand):
    help = "Replace everything with a snapshot. What it replaces is kept as a snapshot too."

    def add_arguments(self, parser: CommandParser) -> None:
        advice = "a snapshot, or a folder to take the newest from; leave it out for a list"
        parser.add_argument("path", nargs="?", type=Path, help=advice)

    def prepare(self) -> None:
        # No migration yet: the present database may be the damaged one.
        storage.open_data_folder()
        database_file()  # Refuses on PostgreSQL.

    def handle(self, *, path: Path | None, **options: Any) -> str:
        if path is None:
            return _choices()
        if path.is_dir() and (found := snapshots_in(path)):
            path = found[0].path
        if not path.is_file():
            raise Refusal(f"There is no snapshot at {path}.")
        with path.open("rb") as file:
            restore_snapshot(file)
        return f"Restored {path}. Accounts and passwords are as they were then."


def _choices() -> str:
    newest = [str(snapshot.path) for snapshot in snapshots_in(snapshot_folder())[:LISTED]]
    if not newest:
        return f"There are no snapshots in {snapshot_folder()}."
    advice = f"Nothing was restored. Go back to one with: {settings.COMMAND} restore PATH"
    return "\n".join(["The newest snapshots, named for the time in UTC:", *newest, advice])
