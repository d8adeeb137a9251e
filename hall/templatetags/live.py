"""Marking the parts of a page that keep themselves current."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from hall.live.revisions import Subject, epoch_of, key_of

register = template.Library()


@register.simple_tag(takes_context=True)
def live(context: template.Context, *subjects: Subject | Iterable[Subject], source: str = "") -> SafeString:
    """Attributes for an element with an id: `<div id="table" {% live event %}>`.

    When one of the subjects changes, the element is replaced by its namesake in a fresh copy of the page,
    or of `source`. Load each subject before the data that the element shows.
    """
    watched = [each for given in subjects for each in (given if isinstance(given, Iterable) else [given])]
    return format_html(
        'data-live="{}" data-era="{}" data-source="{}"',
        " ".join(f"{key_of(subject)}:{subject.revision}" for subject in watched),
        epoch_of(context["request"]),
        source,
    )
