"""Which names in past results may belong to which people."""

from collections.abc import Collection, Iterator, Sequence

from tournaments.likeness import NameIndex


def near_misses(keys: Collection[str], past_keys: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pairs of a name and a past name that differs from it by a slip, the word order or a short form.

    Only a person can say whether they are the same: Tom and Tim Johnston are as close as any.
    """
    index = NameIndex((past, past) for past in past_keys)
    return ((key, past) for key in keys for past, _how in index.like(key) if past != key)
