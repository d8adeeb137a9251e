"""A screen's pages, and cutting a long list into them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from tournaments.models import Event

# With this many, capitals are about 5 cm high on a picture 3 m wide. screens.css sets the height to match.
ROWS = 12


@dataclass(frozen=True)
class Slide:
    #: Names its template in hall/screens/panels/.
    panel: str
    #: The same from one revision to the next, so that a screen keeps its place when a result arrives.
    key: str
    title: str
    event: Event | None = None
    subtitle: str = ""
    #: For a list, its columns of rows.
    content: Any = None
    #: Whatever else the template needs.
    extra: Any = None
    page: int = 1
    pages: int = 1


def numbered(slide: Slide, contents: Sequence[Any]) -> list[Slide]:
    """A page like `slide` for each of `contents`."""
    return [
        replace(slide, key=f"{slide.key}-{page}", content=content, page=page, pages=len(contents))
        for page, content in enumerate(contents, 1)
    ]


def _cut(rows: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]


def paged(slide: Slide, rows: Sequence[Any], *, wide: bool = False) -> list[Slide]:
    """Two columns to a page, unless the rows are `wide` or few. A team's name needs the whole width."""
    if wide or len(rows) <= ROWS or (slide.event and slide.event.is_doubles):
        return numbered(slide, [[page] for page in _cut(rows, ROWS)])
    pages = _cut(rows, 2 * ROWS)
    return numbered(slide, [_cut(page, ROWS if len(pages) > 1 else ceil(len(page) / 2)) for page in pages])
