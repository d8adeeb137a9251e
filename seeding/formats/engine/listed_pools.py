"""Pools as an entry list gives them, after a draw made at the door."""

import re
from collections.abc import Collection, Mapping, Sequence

from seeding.formats.engine.formats import FormatError
from seeding.formats.engine.sizes import pool_name
from tournaments.messages import MessageType
from tournaments.names import fold

_ALONE = MessageType(
    "format.listed_alone",
    "The entry list leaves pool %(pool)s with fewer than 2 entrants. "
    "Correct the pool on their page or in the list, or draw the pools here.",
)
_WORD_FOR_POOL = re.compile(r"^(pool|poule|group|gruppe|groep|flight)\b\W*|(?<=\d)\.0$")


def _key(label: str) -> str:
    """“Pool A” and “a” are one pool, and so are “1” and “01”."""
    key = _WORD_FOR_POOL.sub("", fold(label)) or fold(label)
    return str(int(key)) if key.isdecimal() else key


def pool_indexes(labels: Collection[str], count: int) -> dict[str, int]:
    """Which pool each label means. Letters and numbers name their own, if there are `count` or fewer."""
    keys = sorted(
        set(map(_key, labels)),
        key=lambda key: [part.zfill(40) if part.isdecimal() else part for part in re.split(r"(\d+)", key)],
    )
    letters = {pool_name(index).lower(): index for index in range(count)}
    numbers = {str(index + 1): index for index in range(count)}
    in_order = {key: index for index, key in enumerate(keys)}
    indexes = next(each for each in (letters, numbers, in_order) if each.keys() >= set(keys))
    return {label: indexes[_key(label)] for label in labels}


def listed_pools(ranked: Sequence[int], labels: Mapping[int, str], usual_count: int) -> list[list[int]]:
    """Each best first. Whoever has no label joins the smallest, and then there are `usual_count` or more."""
    count = max(len(set(map(_key, labels.values()))), usual_count if len(labels) < len(ranked) else 0)
    indexes = pool_indexes(set(labels.values()), count)
    pools: list[list[int]] = [[] for _ in range(count)]
    for entrant, label in labels.items():
        pools[indexes[label]].append(entrant)
    for entrant in (each for each in ranked if each not in labels):
        min(pools, key=len).append(entrant)
    for index, pool in enumerate(pools):
        if len(pool) < 2:
            raise FormatError(
                _ALONE(pool=labels.get(pool[0], pool_name(index)) if pool else pool_name(index))
            )
    place = {entrant: index for index, entrant in enumerate(ranked)}
    return [sorted(pool, key=place.__getitem__) for pool in pools]
