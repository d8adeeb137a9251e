"""The address that a tournament's QR codes open, and whether this installation is to be found there."""

import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

from tournaments.addresses import lan_addresses, shared_origin
from tournaments.models import Tournament


@dataclass(frozen=True)
class Connection:
    #: What is printed. Empty until the organiser has confirmed it.
    confirmed: str
    #: Where other devices can reach Twenties now, likeliest first.
    origins: list[str]
    hosted: bool = False

    @property
    def differs(self) -> bool:
        return bool(self.confirmed) and self.confirmed not in self.origins

    @property
    def current(self) -> str:
        return self.confirmed if self.confirmed in self.origins else next(iter(self.origins), "")

    @property
    def others(self) -> list[str]:
        return [origin for origin in self.origins if origin != self.current]


def printed_origin(tournament: Tournament) -> str:
    """What comes before the path in a printed QR code. While it is empty, print none."""
    return str(settings.PUBLIC_URL) or tournament.hall_address


def connection_of(request: HttpRequest, tournament: Tournament) -> Connection:
    confirmed = printed_origin(tournament)
    if settings.PUBLIC_URL:
        return Connection(confirmed, [confirmed], hosted=True)
    origins = [origin] if (origin := shared_origin(request)) else []
    if settings.ON_LAN and (addresses := lan_addresses()):
        port = urlsplit(request.build_absolute_uri("/")).port
        # The computer's own name is not offered, because many phones cannot look it up.
        name = socket.gethostname().lower().removesuffix(".local")
        names = {name, f"{name}.local"} & {urlsplit(confirmed).hostname}
        origins += [origin_of("http", host, port) for host in (*addresses, *filter(None, names))]
    return Connection(confirmed, list(dict.fromkeys(origins)))


def origin_of(scheme: str, host: str, port: int | None) -> str:
    """An origin as a browser writes it, so that two can be compared."""
    usual = port is None or (scheme, port) in (("http", 80), ("https", 443))
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{'' if usual else f':{port}'}"
