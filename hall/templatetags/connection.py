"""Lets any organiser's page warn that Twenties is not where its QR codes point."""

from typing import Any

from django import template
from django.http import HttpRequest

from hall.connecting.addresses import connection_of
from tournaments.models import Tournament

register = template.Library()


@register.inclusion_tag("hall/address_warning.html")
def address_warning(request: HttpRequest, tournament: Tournament, linked: bool = True) -> dict[str, Any]:
    return {"connection": connection_of(request, tournament), "tournament": tournament, "linked": linked}
