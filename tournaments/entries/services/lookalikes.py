"""Players whose names are so alike that they may be one person. This only ever suggests."""

from collections.abc import Sequence

from tournaments.likeness import NameIndex
from tournaments.models import Player

# Comparing every pair is quadratic, and nobody reads suggestions for a list beyond this.
MOST_COMPARISONS = 50_000_000


def lookalikes(players: Sequence[Player], among: Sequence[Player]) -> dict[int, Player]:
    """For positions in `players`, another of `among` who may be the same person."""
    if not players or len(players) * len(among) > MOST_COMPARISONS:
        return {}
    index = NameIndex((player.name, player) for player in among)
    alike = [[other for other, _how in index.like(each.name) if other != each] for each in players]
    return {position: others[0] for position, others in enumerate(alike) if others}
