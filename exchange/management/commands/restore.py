from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.management.base import CommandParser

from exchange.services.restore import restore_snapshot
from exchange.services.snapshot_files import snapshots_in
from exchange.services.snapshots import database_file, snapshot_folder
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
        with _open(path) as file:
            restore_snapshot(file)
        return f"Restored {file.name}. Accounts and passwords are as they were then."


def _open(path: Path) -> IO[bytes]:
    """The file at `path`, or the newest snapshot in that folder."""
    try:
        # Listing it here tells a folder that cannot be read from one that is empty.
        if path.is_dir() and any(path.iterdir()) and (found := snapshots_in(path)):
            path = found[0].path
        if not path.is_file():
            raise Refusal(f"There is no snapshot at {path}.")
        return path.open("rb")
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error


def _choices() -> str:
    newest = [str(snapshot.path) for snapshot in snapshots_in(snapshot_folder())[:LISTED]]
    if not newest:
        return f"There are no snapshots in {snapshot_folder()}."
    advice = f"Nothing was restored. Go back to one with: {settings.COMMAND} restore PATH"
    return "\n".join(
        ["The newest snapshots, each named with its number and the time in UTC:", *newest, advice]
    )
