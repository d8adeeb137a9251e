"""An event's placings and prizes, as far as the public may see them."""

from dataclasses import replace
from functools import lru_cache

from seeding.services.results.placings import Results, event_results, placings
from tournaments.models import Event


def public_results(event: Event) -> Results | None:
    """None while the standings are held back, and until a result has set anyone apart."""
    if event.standings_held:
        return None
    results = event_results(event)
    if results.final:
        return results
    if all(placing.place == 1 for placing in results.placings):
        return None
    # All who are still in a knockout share first place, which is no podium.
    led = [podium for podium in results.podiums if podium.placings and not podium.placings[0].shared]
    return replace(results, podiums=led)


@lru_cache(maxsize=1024)
def places_at(era: str, event_id: int, revision: int) -> dict[int, tuple[int, bool]]:
    """Each entrant's place and whether it is shared. `era` and `revision` say how long the answer is kept."""
    event = Event.objects.get(pk=event_id)
    return {placing.entrant.pk: (placing.place, placing.shared) for placing in placings(event)}
