"""An event's pages, found from the routes, so that a new one is tried without being listed."""

from functools import cache
from html.parser import HTMLParser

from django.urls import get_resolver, reverse

_PREVIEWS = ("withdraw_someone", "forfeit", "late_entry", "stand_in", "stay", "finish_early", "close_table")


@cache
def _routes():
    """The name, the argument and the pattern of each page about one event, stage or entrant."""
    found = []
    for app in ("hall", "play"):
        for name, (options, pattern, *_) in get_resolver().namespace_dict[app][1].reverse_dict.items():
            if isinstance(name, str) and options[0][1] in (["event"], ["stage"], ["entrant"]):
                found.append((f"{app}:{name}", options[0][1][0], pattern))
    return sorted(found)


def _addresses(event, *, private, entrants):
    ids = {"event": [event.pk], "stage": event.stages.values_list("pk", flat=True), "entrant": entrants}
    return [
        reverse(name, args=[pk])
        for name, argument, pattern in _routes()
        if pattern.startswith(("manage", "score")) == private
        for pk in ids[argument]
    ]


def public_addresses(event):
    entrants = event.entrants.values_list("pk", flat=True)
    return [each for each in _addresses(event, private=False, entrants=entrants) if "report" not in each]


def organisers_requests(event):
    """Each is an address, with what to post for a preview."""
    seated = event.entrants.filter(seats__pool__stage=event.stages.public().last()).first()
    pages = _addresses(event, private=True, entrants=[seated.pk] if seated else [])
    if seated:
        pages.append(reverse("play:replace_qualifier", args=[event.stages.last().pk, seated.number]))
    typed = {"preview": "", "entrant": seated.pk if seated else "", "table": 3, "from_game": 2, "number": 2}
    previews = [(reverse(f"play:{name}", args=[event.pk]), typed) for name in _PREVIEWS]
    newcomer = reverse("play:late_entry", args=[event.pk]), {"preview": "", "name": "Nina New"}
    return [*((address, None) for address in pages), *previews, newcomer]


class LiveParts(HTMLParser):
    """By id: the revisions that each live part of a page follows, and its text."""

    def __init__(self, page):
        super().__init__()
        self.parts, self._open = {}, []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if "data-live" in attrs:
            self.parts[attrs["id"]] = attrs["data-live"], []
            self._open.append((tag, attrs["id"]))
        elif self._open and tag == self._open[-1][0]:
            self._open.append(self._open[-1])

    def handle_endtag(self, tag):
        if self._open and tag == self._open[-1][0]:
            self._open.pop()

    def handle_data(self, data):
        if self._open:
            self.parts[self._open[-1][1]][1].extend(data.split())
