"""All the pages that a screen turns through."""

from django.utils.translation import gettext as _

from hall.models import Panel, Screen
from hall.screens.panels import EVENT_PANELS, Showing
from hall.screens.slides import Slide, numbered
from tournaments.models import Stage

CLOCKS_A_PAGE = 4
# A list can take minutes to go round, and an announcement should not wait for that.
PAGES_BETWEEN_ANNOUNCEMENTS = 6


def _showings(screen: Screen) -> list[Showing]:
    """The screen's own event; or all that have been drawn."""
    stages = Stage.objects.public().filter(event__tournament=screen.tournament_id).select_related("event")
    if screen.event_id:
        stages = stages.filter(event=screen.event_id)
    return list({stage.event_id: Showing(stage.event, stage) for stage in stages}.values())


def _event_slides(screen: Screen, showings: list[Showing]) -> list[Slide]:
    """While any event is in play, one that is over keeps only its podium."""
    any_in_play = any(showing.in_play for showing in showings)
    return [
        slide
        for showing in showings
        for panel, pages_of in EVENT_PANELS.items()
        if panel in screen.panels and (showing.in_play or not any_in_play or panel == Panel.PODIUM)
        for slide in pages_of(showing)
    ]


def _clocks(screen: Screen, showings: list[Showing]) -> list[Slide]:
    events = [screen.event] if screen.event else [showing.event for showing in showings if showing.in_play]
    pages = [events[start : start + CLOCKS_A_PAGE] for start in range(0, len(events), CLOCKS_A_PAGE)]
    return numbered(Slide(Panel.CLOCK, "clock", _("Time left")), pages)


def _with_announcement(slides: list[Slide]) -> list[Slide]:
    mixed = []
    for start in range(0, len(slides) or 1, PAGES_BETWEEN_ANNOUNCEMENTS):
        mixed.append(Slide(Panel.ANNOUNCEMENT, f"announcement-{start}", _("Announcement")))
        mixed += slides[start : start + PAGES_BETWEEN_ANNOUNCEMENTS]
    return mixed


def slides_of(screen: Screen) -> list[Slide]:
    showings = _showings(screen)
    slides = _event_slides(screen, showings)
    if Panel.CLOCK in screen.panels:
        slides += _clocks(screen, showings)
    if Panel.ANNOUNCEMENT in screen.panels and screen.tournament.announcement:
        return _with_announcement(slides)
    return slides
