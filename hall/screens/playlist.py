"""All the pages that a screen turns through."""

from django.utils.translation import gettext as _

from hall.models import Panel, Screen
from hall.public.splitting import in_parts
from hall.screens.panels import EVENT_PANELS
from hall.screens.shown_events import ShownEvent, out_of_turn, shown_events
from hall.screens.slides import Slide, numbered

CLOCKS_A_PAGE = 4
# A list can take minutes to go round, and an announcement should not wait for that.
PAGES_BETWEEN_ANNOUNCEMENTS = 6


def _event_slides(screen: Screen, events: list[ShownEvent], waiting: list[ShownEvent]) -> list[Slide]:
    any_in_play = any(shown.in_play for shown in events)

    def is_wanted(panel: Panel, shown: ShownEvent) -> bool:
        if any_in_play and not shown.in_play:
            return panel == Panel.PODIUM
        return panel != Panel.TABLES or shown not in waiting

    return [
        slide
        for shown in events
        for panel, pages_of in EVENT_PANELS.items()
        if panel in screen.panels and is_wanted(panel, shown)
        for slide in pages_of(shown)
    ]


def _clocks(screen: Screen, events: list[ShownEvent]) -> list[Slide]:
    timed = [screen.event] if screen.event else [shown.event for shown in events if shown.in_play]
    return numbered(
        Slide(Panel.CLOCK, "clock", _("Time left")), in_parts(timed, CLOCKS_A_PAGE) if timed else []
    )


def _with_announcement(slides: list[Slide]) -> list[Slide]:
    mixed = []
    for start in range(0, len(slides) or 1, PAGES_BETWEEN_ANNOUNCEMENTS):
        mixed.append(Slide(Panel.ANNOUNCEMENT, f"announcement-{start}", _("Announcement")))
        mixed += slides[start : start + PAGES_BETWEEN_ANNOUNCEMENTS]
    return mixed


def slides_of(screen: Screen) -> list[Slide]:
    events = shown_events(screen)
    waiting = out_of_turn(events)
    slides = _event_slides(screen, events, waiting)
    if Panel.CLOCK in screen.panels:
        slides += _clocks(screen, [each for each in events if each not in waiting])
    if Panel.ANNOUNCEMENT in screen.panels and screen.tournament.announcement:
        return _with_announcement(slides)
    return slides
