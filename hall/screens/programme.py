"""All the pages that a screen turns through."""

from django.utils.translation import gettext as _

from hall.models import Panel, Screen
from hall.public.lists import in_parts
from hall.screens.panels import EVENT_PANELS
from hall.screens.showings import Showing, out_of_turn, showings_of
from hall.screens.slides import Slide, numbered

CLOCKS_A_PAGE = 4
# A list can take minutes to go round, and an announcement should not wait for that.
PAGES_BETWEEN_ANNOUNCEMENTS = 6


def _event_slides(screen: Screen, showings: list[Showing], waiting: list[Showing]) -> list[Slide]:
    any_in_play = any(showing.in_play for showing in showings)

    def is_wanted(panel: Panel, showing: Showing) -> bool:
        if any_in_play and not showing.in_play:
            return panel == Panel.PODIUM
        return panel != Panel.TABLES or showing not in waiting

    return [
        slide
        for showing in showings
        for panel, pages_of in EVENT_PANELS.items()
        if panel in screen.panels and is_wanted(panel, showing)
        for slide in pages_of(showing)
    ]


def _clocks(screen: Screen, showings: list[Showing]) -> list[Slide]:
    events = [screen.event] if screen.event else [showing.event for showing in showings if showing.in_play]
    return numbered(
        Slide(Panel.CLOCK, "clock", _("Time left")), in_parts(events, CLOCKS_A_PAGE) if events else []
    )


def _with_announcement(slides: list[Slide]) -> list[Slide]:
    mixed = []
    for start in range(0, len(slides) or 1, PAGES_BETWEEN_ANNOUNCEMENTS):
        mixed.append(Slide(Panel.ANNOUNCEMENT, f"announcement-{start}", _("Announcement")))
        mixed += slides[start : start + PAGES_BETWEEN_ANNOUNCEMENTS]
    return mixed


def slides_of(screen: Screen) -> list[Slide]:
    showings = showings_of(screen)
    waiting = out_of_turn(showings)
    slides = _event_slides(screen, showings, waiting)
    if Panel.CLOCK in screen.panels:
        slides += _clocks(screen, [each for each in showings if each not in waiting])
    if Panel.ANNOUNCEMENT in screen.panels and screen.tournament.announcement:
        return _with_announcement(slides)
    return slides
