"""How people write a doubles team, or say that they have no partner yet. Lists and forms both use this."""

import re

from tournaments.names import fold, tidy

_BETWEEN = re.compile(r"\s*[/&]\s*|\s+(?:\+|and)\s+", re.IGNORECASE)
_ASIDE = re.compile(r"\s*[(\[](.*?)[)\]]$|\s[-–]\s(.*)$")
_SURNAME = re.compile(
    r"(?<= )(?:(?:van|von|de|den|der|del|di|da|du|la|le|ter|ten|st\.?) )*[^\s\d]+$", re.IGNORECASE
)
# Some of these are also names or parts of one, so they count only as the whole answer.
_WHOLE_ANSWERS = re.compile(
    r"|no|n|n a|na|nil|nope|yes|x|0|any|open|solo|alone|just me|myself|singles?( only)?|free agent|lfp|later"
    r"|no ?(one|idea|preference)|not (sure|known|playing|applicable)\b.*|to (be|follow|come)\b.*"
    r"|(i )?(do ?n ?o?t|have ?n ?o?t)\b.*|non|nein|nee|geen|keiner?|aucune?|nincs|offen"
)
_TELLING_WORDS = re.compile(
    r"\b(partners?|teammate|looking|seeking|need(s|ed)?|wanted|find|tb[acd]|t b [acd]|assign(ed)?|match(ed)?"
    r"|pair(ed)?|any(one|body)|some(one|body)|whoever|nobody|none|random|unknown|unsure|undecided|yet|please"
    r"|pending|gesucht|gezocht|cherche)\b"
)
_PLAIN_WORDS = re.compile(r"\b(a|an|be|doubles|for|have|i|me|my|no|not|one|still|to|up|with)\b")


def means_no_partner(text: str) -> bool:
    """Whether it is an answer such as “TBD” or “looking for one”, and names nobody."""
    words = " ".join(re.findall(r"\w+", fold(text)))
    if _WHOLE_ANSWERS.fullmatch(words):
        return True
    others = [
        word
        for word in re.findall(r"\w+", text)[1:]
        if word.istitle() and not (_TELLING_WORDS.match(fold(word)) or _PLAIN_WORDS.match(fold(word)))
    ]
    # A capital further on may be a name: “Bo Kim please”.
    return bool(_TELLING_WORDS.search(words)) and not others


def split_partners(text: str) -> list[str]:
    """The people in one cell. “Ann & Bo Lee” is Ann Lee and Bo Lee, and “Ann Lee / TBD” is Ann alone."""
    text = re.sub(r"(?i)\bn/a\b", "none", tidy(text))
    if (aside := _ASIDE.search(text)) and _TELLING_WORDS.search(fold(aside[0])):
        text = text[: aside.start()]
    first, *others = _BETWEEN.split(text)
    names = [each for each in (first, *(each for each in others if not means_no_partner(each))) if each]
    if len(names) != 2 or " / " in text:
        return names
    one, other = names
    if " " not in one and "," not in other and (surname := _SURNAME.search(other)):
        return [f"{one} {surname[0]}", other]
    if " " not in other and ", " in one:
        return [one, f"{one.partition(',')[0]}, {other}"]
    return names
