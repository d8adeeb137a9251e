"""An event's placings and prizes, as far as the public may see them."""

from dataclasses import replace

from hall.public.events import SharedEvent
from seeding.services.results.placings import Results


def public_results(shared: SharedEvent) -> Results | None:
    """None while the standings are held back, and until a result has set anyone apart."""
    if shared.event.standings_held:
        return None
    results = shared.results
    if results.final:
        return results
    if all(placing.place == 1 for placing in results.placings):
        return None
    # All who are still in a knockout share first place, which is no podium.
    led = [podium for podium in results.podiums if podium.placings and not podium.placings[0].shared]
    return replace(results, podiums=led)
