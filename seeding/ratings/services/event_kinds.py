"""An event's division and category, from whatever words a source uses for them."""

import re

from tournaments.names import fold

_DIVISIONS = {
    "cues": r"\bcues?\b",
    "youth": r"\b(youth|juniors?|intermediates?|kids|u-?1\d|under 1\d)\b",
    # A Rec Centre is where a tournament is played.
    "recreational": r"\b(rec|recreation(al)?|novices?|beginners?|casual)\b(?!\.? (cent|hall|room|complex))",
    "competitive": r"\bcomp(etitive)?\b",
}
_PLAIN = re.compile(
    r"\b(comp(etitive)?|rec(reational)?|youth|open|fingers?|cues?|singles?|doubles?|pairs|division)\b|[\W_]"
)


def _spaced(text: str) -> str:
    """CompetitiveCues and rec_singles are two words each."""
    return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text))


def named_division(*texts: str) -> str:
    """That of the first text to name one, or ""."""
    found = (name for text in texts for name, words in _DIVISIONS.items() if re.search(words, _spaced(text)))
    return next(found, "")


def division_of(written: str) -> str:
    """Our division for one such as "Recreational-Fingers"."""
    return named_division(written) or "competitive"


def named_category(*texts: str) -> str:
    """That of the first text to name just one, or ""."""
    for text in map(_spaced, texts):
        singles, doubles = "single" in text, bool(re.search(r"double|\bpairs\b", text))
        if singles != doubles:
            return "singles" if singles else "doubles"
    return ""


def without_kind(text: str) -> str:
    """The letters and digits that say more than a division and a category: Junior, Seniors or B Flight."""
    words = _spaced(text)
    named = [name for name, form in _DIVISIONS.items() if name != "competitive" and re.search(form, words)]
    # Recreational Cues is in the division of cues, and is not the competitive cues.
    return _PLAIN.sub("", words) + "".join(named[1:])
