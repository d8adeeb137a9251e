from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from exchange.services.restore import restore_snapshot
from exchange.services.snapshots import snapshot_folder, snapshots_in
from tournaments import storage
from tournaments.errors import Refusal
from tournaments.management.base import DataCommand


class Command(DataCommand):
    help = "Replace everything with a snapshot. What it replaces is kept as a snapshot too."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "path", nargs="?", type=Path, help="a snapshot, or a folder to take the newest from"
        )

    def prepare(self) -> None:
        # No migration yet: the present database may be the damaged one.
        storage.open_data_folder()

    def handle(self, *, path: Path | None, **options: Any) -> str:
        if path is None:
            names = [str(snapshot.path) for snapshot in snapshots_in(snapshot_folder())[:10]]
            raise Refusal(
                "\n  ".join(["Name the snapshot to restore. The newest here:", *(names or ["none"])])
            )
        if path.is_dir() and (found := snapshots_in(path)):
            path = found[0].path
        if not path.is_file():
            raise Refusal(f"There is no snapshot at {path}.")
        with path.open("rb") as file:
            restore_snapshot(file)
        return f"Restored {path}. Accounts and passwords are as they were then."
