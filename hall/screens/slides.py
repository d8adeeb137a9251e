"""A screen's pages, and cutting a long list into them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any, TypeVar

from hall.public.splitting import in_parts
from tournaments.models import Event

# With this many, capitals are about 5 cm high on a picture 3 m wide. screens.css sets the height to match.
ROWS = 12

Row = TypeVar("Row")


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
    #: For a list by name, its first and last initials, so that people know whether this page is theirs.
    span: str = ""
    #: The events whose clocks it shows, while they are in use.
    clocks: Sequence[Event] = ()
    page: int = 1
    pages: int = 1

    @property
    def names_clocks(self) -> bool:
        """Whether the page leaves it unclear whose a clock is."""
        return len({*self.clocks, self.event} - {None}) > 1

    @property
    def list_size(self) -> str:
        """Classes for a list that is short enough to be set larger."""
        rows = max(map(len, self.content))
        if rows <= 6 and len(self.content) == 1:
            return "short shortest"
        return "short" if rows <= 8 else ""


def numbered(slide: Slide, contents: Sequence[Any]) -> list[Slide]:
    """A page like `slide` for each of `contents`."""
    return [
        replace(slide, key=f"{slide.key}-{page}", content=content, page=page, pages=len(contents))
        for page, content in enumerate(contents, 1)
    ]


def in_columns(rows: Sequence[Row], *, wide: bool = False) -> list[list[Sequence[Row]]]:
    """Pages of about the same length, each of two columns unless the rows are `wide` or few."""
    if wide or len(rows) <= ROWS:
        return [[page] for page in in_parts(rows, ROWS) if page]
    return [in_parts(page, ceil(len(page) / 2)) for page in in_parts(rows, 2 * ROWS)]
