"""How strong each entrant of an event is thought to be, and why."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.models import Entrant, Event


@dataclass(frozen=True)
class Strength:
    #: Higher is stronger, on one scale for the whole event.
    rating: float | None
    #: 1 for the strongest, with no ties. None for an entrant with no result, rating or tier.
    rank: int | None
    #: Set by hand.
    tier: int | None
    reason: str


def event_strengths(event: Event) -> dict[int, Strength]:
    """The strength of every entrant, by id. Only those who can be drawn have a rank."""
    entrants = list(event.entrants.all())
    ready = Entrant.objects.ready().filter(event=event)
    known = [each for each in ready if each.rating is not None or each.tier is not None]
    known.sort(key=lambda each: (each.rating is None, -(each.rating or 0), each.tier or 0, each.number))
    ranks = {each.pk: rank for rank, each in enumerate(known, 1)}
    return {each.pk: Strength(each.rating, ranks.get(each.pk), each.tier, _reason(each)) for each in entrants}


def _reason(entrant: Entrant) -> str:
    if entrant.tier is not None:
        return _("Tier set by hand")
    return _("No record") if entrant.rating is None else _("Rated by hand")
