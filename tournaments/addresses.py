"""The address at which other devices can reach this installation."""

import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

DEFAULT_PORT = 8020
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
# Containers, virtual machines and VPNs add interfaces that nobody in the hall can reach.
_VIRTUAL = ("br-", "docker", "tailscale", "tap", "tun", "utun", "veth", "virbr", "virtualbox", "vm", "wg")


def lan_addresses() -> list[str]:
    """This computer's addresses on its networks, likeliest first. Read from the system: nothing is sent."""
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    return likeliest_first(
        [
            (name, entry.address)
            for name, entries in psutil.net_if_addrs().items()
            for entry in entries
            if name in running and entry.family == socket.AF_INET
        ]
    )


def likeliest_first(interfaces: list[tuple[str, str]]) -> list[str]:
    """Order (interface, address) pairs so that an ordinary router's network leads."""

    def doubts(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, text = interface
        address = IPv4Address(text)
        virtual = name.lower().startswith(_VIRTUAL)
        return virtual, address.is_link_local, not address.is_private, not text.startswith("192.168.")

    return [text for _name, text in sorted(interfaces, key=doubts) if not IPv4Address(text).is_loopback]


def shared_origin(request: HttpRequest) -> str | None:
    """Such as http://192.168.1.20:8020, or None if only this computer can reach Twenties."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    here = urlsplit(request.build_absolute_uri("/"))
    if here.hostname not in _THIS_COMPUTER:
        return f"{here.scheme}://{here.netloc}"
    if settings.ON_LAN and (addresses := lan_addresses()):
        return f"http://{addresses[0]}:{here.port or 80}"
    return None


def shareable(request: HttpRequest, path: str) -> str:
    """The whole address of `path`, for a link or a QR code that another device will open."""
    origin = shared_origin(request)
    return origin + path if origin else request.build_absolute_uri(path)
