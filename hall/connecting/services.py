"""Confirming the address that Twenties has in the hall."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.utils.translation import gettext as _

from hall.connecting.addresses import origin_of
from tournaments.addresses import DEFAULT_PORT
from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Tournament
from tournaments.services.transactions import Actor, changing

CONFIRMED = MessageType("address.set", "Confirmed the hall’s address: %(address)s")
CLEARED = MessageType("address.cleared", "Cleared the hall’s address", action="address.set")


def confirm_address(tournament: Tournament, actor: Actor, text: str, *, port: int = DEFAULT_PORT) -> None:
    """Print QR codes for `text` from now on, or none if it is empty. `port` completes a bare address."""
    if settings.PUBLIC_URL:
        raise Refusal(_("This server’s address is always %(address)s.") % {"address": settings.PUBLIC_URL})
    address = _origin(text.strip(), port) if text.strip() else ""
    with changing(tournament, actor) as change:
        stale = Tournament.objects.filter(pk=tournament.pk).exclude(hall_address=address)
        if stale.update(hall_address=address):
            change.record(CONFIRMED(address=address) if address else CLEARED())
        tournament.hall_address = address


def _origin(text: str, usual_port: int) -> str:
    unreadable = _("“%(text)s” is not an address such as 192.168.1.20:8020.") % {"text": text}
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        host, port = parts.hostname or "", parts.port
    except ValueError:
        raise Refusal(unreadable, field="address") from None
    if parts.scheme not in ("http", "https") or port == 0 or not split_domain_port(parts.netloc)[0]:
        raise Refusal(unreadable, field="address")
    if fault := _fault_of(host):
        raise Refusal(fault % {"host": host}, field="address")
    return origin_of(parts.scheme, host, port or (usual_port if parts.scheme == "http" else None))


def _fault_of(host: str) -> str:
    only_here = _("%(host)s reaches only the computer that it is typed on. Give the address on the network.")
    try:
        address = ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return only_here
        if not validate_host(host, settings.HOST_NAMES):
            return _("Twenties does not answer to %(host)s. Give four numbers, such as 192.168.1.20.")
        return ""
    return only_here if address.is_loopback or address.is_unspecified else ""
