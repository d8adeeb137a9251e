"""Who is to be kept apart in a draw of pools or Swiss."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from play.models import Draw
from seeding.pairing.apart import Groups
from tournaments.models import Entrant
from tournaments.names import fold


def groups_among(entrants: Iterable[Entrant], apart: Iterable[Collection[int]], *, clubs: bool) -> Groups:
    """`apart` holds groups of entrants' ids."""
    groups = defaultdict(set)
    for number, group in enumerate(apart):
        for entrant in group:
            groups[entrant].add(f"group {number}")
    for each in entrants if clubs else ():
        groups[each.pk].update(f"club {fold(player.club)}" for player in each.players if player.club)
    return {entrant: frozenset(names) for entrant, names in groups.items() if names}


def groups_in(draw: Draw) -> Groups:
    """Clubs are read afresh, so that a latecomer's counts too."""
    return groups_among(draw.stage.event.entrants.all(), draw.apart, clubs=draw.clubs_apart)
