"""Which names in past results may belong to which people."""

import re
from collections.abc import Collection, Iterator, Sequence

from rapidfuzz import fuzz, process

from tournaments.names import fold

_CLOSE = 86


def name_key(name: str) -> str:
    """Names with one key are the same: case, accents and punctuation aside, and "Lee, Ann" is Ann Lee."""
    last, _, first = fold(name).partition(",")
    ordered = f"{last} {first}" if first.strip(" .") in ("jr", "sr") else f"{first} {last}"
    return " ".join(re.sub(r"['.]", "", ordered).replace("-", " ").split()) or name


def near_misses(keys: Collection[str], past_keys: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Pairs of a name and a past name that differs from it by a slip, the word order or a short form.

    Only a person can say whether they are the same: Tom and Tim Johnston are as close as any.
    """
    in_order = [" ".join(sorted(key.split())) for key in past_keys]
    by_surname: dict[str, list[str]] = {}
    for past in past_keys:
        by_surname.setdefault(past.split()[-1], []).append(past)
    for key in keys:
        words = key.split()
        close = process.extract(" ".join(sorted(words)), in_order, scorer=fuzz.ratio, score_cutoff=_CLOSE)
        found = [past_keys[index] for _, _, index in close]
        found += [past for past in by_surname.get(words[-1], []) if _same_start(words[0], past.split()[0])]
        for past in dict.fromkeys(found):
            if past != key and re.findall(r"\d+", past) == re.findall(r"\d+", key):
                yield key, past


def _same_start(one: str, other: str) -> bool:
    """Jon and Jonathan, Andy and Andrew, or an initial."""
    shared = min(len(one), len(other), 3)
    return one[:shared] == other[:shared]
