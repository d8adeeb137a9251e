"""Recognising what a column holds from its heading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.names import fold
from tournaments.sheets.source import Cell

SEARCHED_ROWS = 40
_LONGEST_HEADING = 200
# A sign-up form asks "What is your name?" where a spreadsheet says "Name".
_PADDING = re.compile(
    r"\(.*?\)|\[.*?\]|'s\b|\b(what|which|who|is|are|you|your|the|please|enter|entering|optional|required)\b"
)


@dataclass(frozen=True)
class Field:
    """Something a column may hold. Its key is its first heading, and earlier synonyms beat later ones."""

    key: str
    synonyms: tuple[str, ...] = ()
    required: bool = False

    @property
    def label(self) -> str:
        return self.key.replace("_", " ")


def squash(text: str) -> str:
    """Without case, accents, spaces or punctuation: `Round 1` and `round_1` are the same."""
    return re.sub(r"[\W_]", "", fold(text).replace("#", "no"))


class Headings:
    def __init__(self, fields: Sequence[Field]) -> None:
        self.fields = fields
        spellings = [
            (rank, text, each.key) for each in fields for rank, text in enumerate((each.key, *each.synonyms))
        ]
        self._known = {squash(text): (key, rank) for rank, text, key in sorted(spellings, reverse=True)}

    def match(self, cell: Cell) -> tuple[str, float] | None:
        """The field that a heading names, and how far it is from that field's own name."""
        if not isinstance(cell, str) or len(cell) > _LONGEST_HEADING:
            return None
        if exact := self._known.get(squash(cell)):
            return exact
        loose = self._known.get(squash(_PADDING.sub("", fold(cell))))
        return (loose[0], loose[1] + 0.5) if loose else None

    def count(self, cells: Sequence[Cell]) -> int:
        return len({match[0] for cell in cells if (match := self.match(cell))})

    def candidates(self, cells: Sequence[Cell]) -> dict[str, list[int]]:
        """For each field, the columns that name it best. More than one is a tie."""
        matches = {column: match for column, cell in enumerate(cells) if (match := self.match(cell))}
        best = dict(sorted(matches.values(), reverse=True))
        return {key: [column for column in matches if matches[column] == (key, best[key])] for key in best}
