"""Players whose names are so alike that they may be one person. This only ever suggests."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from tournaments.models import Player
from tournaments.names import words_of

_ALIKE_PERCENT = 90
#: For the words that two names do not share: Tim may be a slip for Tom, and Elin is not one for Finn.
_SLIP_PERCENT = 60
# Comparing every pair is quadratic, and nobody reads suggestions for a list beyond this.
_MOST_COMPARISONS = 50_000_000


def lookalikes(players: Sequence[Player], among: Sequence[Player]) -> dict[int, Player]:
    """For positions in `players`, another of `among` who may be the same person."""
    if not players or len(players) * len(among) > _MOST_COMPARISONS:
        return {}
    names = [_in_any_order(player.name) for player in among]
    found = {}
    for position, player in enumerate(players):
        name = _in_any_order(player.name)
        alike = process.extract(name, names, scorer=fuzz.ratio, score_cutoff=_ALIKE_PERCENT)
        for other, _score, index in alike:
            if among[index] != player and _differ_by_a_slip(name, other):
                found[position] = among[index]
                break
    return found


def _in_any_order(name: str) -> str:
    return " ".join(sorted(words_of(name)))


def _differ_by_a_slip(name: str, other: str) -> bool:
    """A long surname makes a whole family's names alike, so judge by the rest."""
    # "Team 11" is no misspelling of "Team 12".
    if re.findall(r"\d+", name) != re.findall(r"\d+", other):
        return False
    shared = words_of(name) & words_of(other)
    rests = [" ".join(sorted(words_of(each) - shared)) for each in (name, other)]
    return not all(rests) or fuzz.ratio(*rests) >= _SLIP_PERCENT
