"""The phones that have reached this computer's test page.

They are kept in memory, so that each start of Twenties, perhaps on another wifi, must be proved afresh.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.core.cache import cache
from django.http import HttpRequest
from django.utils import timezone

from hall.connecting.addresses import origin_of
from tournaments.addresses import lan_addresses

KEPT_FOR = timedelta(hours=3)


@dataclass(frozen=True)
class Visit:
    #: The address that the phone opened.
    origin: str
    at: datetime
    #: How far this computer's clock was ahead of the phone's, if the phone said.
    ahead: timedelta | None


def is_from_this_computer(request: HttpRequest) -> bool:
    """Such a request passes no firewall and no wifi, whichever address it was sent to."""
    sender = request.META["REMOTE_ADDR"]
    return ip_address(sender).is_loopback or sender in lan_addresses()


def note_visit(request: HttpRequest, phones_time: datetime | None) -> None:
    opened, now = urlsplit(request.build_absolute_uri("/")), timezone.now()
    origin = origin_of(opened.scheme, opened.hostname or "", opened.port)
    visit = Visit(origin, now, now - phones_time if phones_time else None)
    cache.set(_key(origin), visit, KEPT_FOR.total_seconds())


def visits_at(origins: list[str]) -> list[Visit]:
    """The latest at each of `origins` that a phone has reached, in their order."""
    return [visit for origin in origins if (visit := cache.get(_key(origin)))]


def _key(origin: str) -> str:
    return f"visit:{origin}"
