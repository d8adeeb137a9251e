from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser

from exchange.archives.writing import ENDING, write_archive
from tournaments.downloads import file_name
from tournaments.errors import Refusal
from tournaments.management.base import DataCommand
from tournaments.models import Tournament


class Command(DataCommand):
    help = "Save one tournament as an archive, for keeping or for another installation."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("tournament", nargs="?", type=int, help="its number; leave it out for a list")
        parser.add_argument("path", nargs="?", type=Path, default=Path(), help="a new file, or a folder")

    def handle(self, *, tournament: int | None, path: Path, **options: Any) -> str:
        every = Tournament.objects.order_by("pk").in_bulk()
        if tournament is None:
            return _choices(every)
        if (found := every.get(tournament)) is None:
            raise Refusal(f"There is no tournament {tournament}.\n{_choices(every)}")
        if path.is_dir():
            path /= file_name(found, found.date, ending=ENDING)
        content = write_archive(found)
        try:
            with path.open("xb") as file:
                file.write(content)
        except OSError as error:
            raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
        return f"Saved {found} as {path}."


def _choices(every: dict[int, Tournament]) -> str:
    if not every:
        return f"There are no tournaments in {settings.DATA_DIR}."
    lines = [f"{pk:>4}  {each.date}  {each}" for pk, each in every.items()]
    return "\n".join([*lines, f"Save one with: {settings.COMMAND} archive NUMBER"])
