from typing import Any

from axes.utils import reset
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.base import CommandParser

from tournaments.addresses import DEFAULT_PORT
from tournaments.errors import Refusal
from tournaments.management.base import DataCommand
from tournaments.staff.services.accounts import installation_owner, recovery_path


class Command(DataCommand):
    help = "Print a link at which an account can choose a new password, once and within a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username", nargs="?", help="the account (default: the owner)")
        parser.add_argument("--port", type=int, default=DEFAULT_PORT, help="the port that Twenties serves on")

    def handle(self, *, username: str | None, port: int, **options: Any) -> str:
        user = User.objects.filter(username__iexact=username).first() if username else installation_owner()
        if user is None:
            names = ", ".join(User.objects.order_by("username").values_list("username", flat=True))
            raise Refusal(f"There is no such account in this installation. It has: {names or 'none yet'}.")
        origin = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        reset(username=user.username)
        return f"With Twenties running, choose a new password for {user} at:\n{origin}{recovery_path(user)}"
