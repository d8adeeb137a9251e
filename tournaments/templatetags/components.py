"""Small pieces that many pages share. Available in every template without a `load`."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.conf import settings
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from tournaments.addresses import shared_origin
from tournaments.models import Colour, Entrant, Event, Tournament
from tournaments.services.club_records import keeps_records

register = template.Library()


@register.simple_tag
def card_colour(event: Event, moves: str) -> SafeString:
    """A scorecard colour, always with its word and its arrow."""
    return _card_colour(event.colour(moves), moves, get_language())


@lru_cache(maxsize=256)
def _card_colour(colour: Colour, moves: str, language: str) -> SafeString:
    arrow = "↑" if moves == "up" else "↓"
    return format_html('<span class="colour colour-{}">{} {}</span>', colour.value, colour.label, arrow)


@register.simple_tag
def qr_code(address: str, description: str) -> SafeString:
    """Black on white in either theme, since cameras read that best. Give class "qr" a width."""
    picture = segno.make_qr(address).svg_data_uri(light="white", omitsize=True)
    return format_html('<img class="qr" src="{}" alt="{}">', picture, description)


@register.simple_tag
def command() -> str:
    """What is typed before a command's name on this installation."""
    return str(settings.COMMAND)


@lru_cache(maxsize=8192)
def name_and_number(name: str, number: int) -> SafeString:
    return format_html('<span class="who">{} <span class="number">#{}</span></span>', name, number)


@register.filter
def named(entrant: Entrant) -> SafeString:
    """A name with the number that tells namesakes apart. Not for public pages."""
    return name_and_number(entrant.name, entrant.number)


@register.filter
def publicly_named(entrant: Entrant) -> SafeString:
    return name_and_number(entrant.public_name, entrant.number)


def side_by_side(names: Iterable[SafeString]) -> SafeString:
    return SafeString(" / ".join(names))


@register.filter
def all_named(line_up: Iterable[Entrant]) -> SafeString:
    return side_by_side(map(named, line_up))


@register.filter
def all_publicly_named(line_up: Iterable[Entrant]) -> SafeString:
    return side_by_side(map(publicly_named, line_up))


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, route: str, *arguments: Any, within: str = "") -> str:
    """A list item that links to a route, marked as current there and at any path that contains `within`.

    A page that stands in for another gives that one's path as `tab_path`.
    """
    address, path = reverse(route, args=arguments), context.get("tab_path") or context["request"].path
    current = path == address or any(part in path for part in within.split())
    return format_html(
        '<li><a href="{}"{}>{}</a></li>',
        address,
        SafeString(' aria-current="page"' if current else ""),
        label,
    )


@register.inclusion_tag("components/only_here.html", takes_context=True)
def warn_if_only_here(context: template.Context) -> dict[str, bool]:
    """For a page that shows an address which another device is meant to open."""
    return {"only_here": shared_origin(context["request"]) is None}


@register.filter
def keeps_records_of(user: User, tournament: Tournament) -> bool:
    return keeps_records(user, tournament.organisation_id)
