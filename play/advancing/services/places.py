"""Where in a stage someone plays, in words."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from seeding.formats.engine.sizes import pool_name
from seeding.formats.services.stages import plan_of
from tournaments.models import Entrant, Stage

#: Those who come in or move, under the name of the place that they go to.
Destinations = dict[str, list[Entrant]]


def place_name(stage: Stage, index: int, position: int) -> str:
    """`index` is that of the pool, from 0."""
    plan, pool = plan_of(stage), pool_name(index)
    if plan.for_flight(index).is_bracket:
        text = _("flight %(name)s, seed %(seed)d") if plan.flights or plan.pools != 1 else _("seed %(seed)d")
        return text % {"name": pool, "seed": position}
    return _("pool %(name)s") % {"name": pool}


def places_in(stage: Stage, pools: Sequence[Sequence[int]]) -> dict[int, str]:
    """By entrant's id."""
    return {
        entrant: place_name(stage, index, position)
        for index, pool in enumerate(pools)
        for position, entrant in enumerate(pool, 1)
    }


def by_destination(moves: Iterable[tuple[Entrant, str]]) -> Destinations:
    destinations: Destinations = {}
    for entrant, place in moves:
        destinations.setdefault(place, []).append(entrant)
    return destinations
