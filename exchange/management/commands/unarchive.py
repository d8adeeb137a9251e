from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from exchange.archives.reading import LARGEST
from exchange.archives.restoring import restore_archive
from tournaments.errors import Refusal
from tournaments.management.base import DataCommand
from tournaments.staff.services.accounts import installation_owner, no_owner_yet


class Command(DataCommand):
    help = "Add the tournament in an archive to this installation. Nothing is replaced."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="the archive")
        parser.add_argument("--user", help="the account that is to organise it (default: the owner's)")

    def handle(self, *, path: Path, user: str | None, **options: Any) -> str:
        organiser = User.objects.filter(username__iexact=user).first() if user else installation_owner()
        if organiser is None:
            raise Refusal(f"There is no account called “{user}”.") if user else no_owner_yet()
        try:
            with path.open("rb") as file:
                content = file.read(LARGEST + 1)
        except OSError as error:
            raise Refusal(f"Cannot read {path}: {error.strerror}.") from None
        tournament = restore_archive(content, organiser, file_name=path.name)
        return f"Restored {tournament} as tournament {tournament.pk}, for {organiser}."
