from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from exchange.services.snapshot_files import BY_HAND
from exchange.services.snapshots import back_up, database_file, take_snapshot
from tournaments.errors import Refusal
from tournaments.management.base import DataCommand


class Command(DataCommand):
    help = "Take a snapshot of everything, and print where it is. Twenties may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("to", nargs="?", type=Path, help="a folder or a file to copy it to as well")

    def prepare(self) -> None:
        # A mistyped folder must not give a backup of nothing.
        if not database_file().exists():
            raise Refusal(f"There is no database in {database_file().parent}. Check --data-dir.")

    def handle(self, *, to: Path | None, **options: Any) -> str:
        return str(back_up(to) if to else take_snapshot(BY_HAND).path)
