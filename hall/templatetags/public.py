"""Pieces of the public pages."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments.models import Entrant
from tournaments.templatetags.components import publicly_named

register = template.Library()


@lru_cache(maxsize=8192)
def _address(entrant_id: int) -> str:
    # Reversing a route for every row would be a fifth of the time that a list takes to draw.
    return reverse("hall:entrant", args=[entrant_id])


@register.filter
def publicly_linked(entrant: Entrant) -> SafeString:
    """A public name that leads to the entrant's page."""
    return format_html('<a href="{}">{}</a>', _address(entrant.pk), publicly_named(entrant))
