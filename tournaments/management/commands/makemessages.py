"""Django's `makemessages`, which also finds the texts of the types of message."""

from pathlib import Path
from typing import Any

from django.core.management.commands import makemessages

from tournaments.message_catalogue import message_types
from tournaments.messages import MessageType


class Command(makemessages.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        # xgettext tells arguments apart only by position, so it would take an `action=` for a plural.
        # It is given the texts as ordinary calls instead.
        listing = Path("message_types.py")
        with listing.open("x", encoding="utf-8") as file:
            file.writelines(map(_as_call, message_types().values()))
        try:
            super().handle(*args, **options)
        finally:
            listing.unlink()


def _as_call(each: MessageType) -> str:
    call = f"ngettext({each.text!r}, {each.plural!r}, count)" if each.plural else f"gettext({each.text!r})"
    return f"# Translators: {each.code}\n{call}\n"
