"""An event's placings and prizes, as far as the public may see them."""

from dataclasses import replace

from hall.public.events import SharedEvent
from play.placings.results import Results


def public_results(shared: SharedEvent) -> Results | None:
    """None while the standings are held back, and until a result has set anyone apart."""
    if shared.event.standings_held:
        return None
    results = shared.results
    if results.final:
        return results
    if all(placing.place == 1 for placing in results.placings):
        return None
    # Nobody is given a medal that the next game could take away.
    return replace(results, podiums=[])
