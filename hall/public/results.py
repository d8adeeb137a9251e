"""An event's placings and prizes, as far as the public may see them."""

from hall.public.events import SharedEvent
from play.now.results import worth_showing
from play.placings.results import Results


def public_results(shared: SharedEvent) -> Results | None:
    return None if shared.event.standings_held else worth_showing(shared.results)
