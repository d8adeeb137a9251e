"""What goes into the reader, its limits, and the error that comes out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tournaments.messages import Message
from tournaments.sheets import messages as say

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_ROWS = 100_000
MAX_COLUMNS = 500
MAX_CELLS = 5_000_000

# A workbook's numbers keep their type and its dates are spelt 2026-06-30, so neither is ambiguous.
Cell = str | float
Setting = Literal["encoding", "separator", "sheet", "decimal", "dates", "columns"]

# The values of each option, as a command spells them.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "none": ""}
DECIMAL_MARKS = {"point": ".", "comma": ","}
DATE_ORDERS = ("day-first", "month-first")


@dataclass(frozen=True)
class ReadOptions:
    """Answers to what a file leaves open. Whatever is left empty is worked out from the file."""

    encoding: str = ""
    separator: str = ""
    sheet: str = ""
    decimal: str = ""
    dates: str = ""
    # The row that holds the headings, or 0 if there is none.
    header_row: int | None = None
    # The field in each column, counted from 0. An empty name leaves that column out.
    columns: Mapping[int, str] = field(default_factory=dict)


class SheetError(ValueError):
    """A file that cannot be read for certain. `setting` names the option that would settle it, if any."""

    def __init__(
        self,
        file: str,
        cause: str | Message,
        *,
        row: int | None = None,
        column: str = "",
        value: str = "",
        setting: Setting | None = None,
        sheets: Sequence[str] = (),
    ) -> None:
        shown = value if len(value) <= 60 else f"{value[:60]}…"
        self._cause = say.OF_VALUE(value=shown, cause=cause) if value else cause
        self.row = row
        self.column = column
        self.setting = setting
        self.sheets = sheets
        place = [file, row and say.ROW(row=row), column and say.COLUMN(column=column)]
        super().__init__(say.FAULT(place=list(filter(None, place)), cause=self._cause))

    @property
    def cause(self) -> str:
        """What is wrong, without where."""
        return str(self._cause)


@dataclass(frozen=True)
class Source:
    """A file's bytes or pasted text, and the name to call it by."""

    name: str
    content: bytes | str = field(repr=False)
    options: ReadOptions = field(default_factory=ReadOptions)

    @classmethod
    def from_path(cls, path: Path | str, options: ReadOptions | None = None) -> "Source":
        try:
            with Path(path).open("rb") as file:
                # One byte past the limit is enough to refuse it.
                return cls(str(path), file.read(MAX_BYTES + 1), options or ReadOptions())
        except OSError as error:
            raise SheetError(str(path), say.CANNOT_OPEN(reason=error.strerror)) from error


@dataclass(frozen=True)
class Row:
    """Cells, and the row's number as a spreadsheet shows it."""

    number: int
    cells: Sequence[Cell]

    def __getitem__(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


def check_size(file: str, *, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise SheetError(file, say.TOO_MANY_ROWS(most=f"{MAX_ROWS:,}"))
    if columns > MAX_COLUMNS:
        raise SheetError(file, say.TOO_MANY_COLUMNS(most=f"{MAX_COLUMNS:,}"))
    if rows * columns > MAX_CELLS:
        raise SheetError(file, say.TOO_MANY_CELLS(most=f"{MAX_CELLS:,}"))


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if any(not isinstance(cell, str) or cell.strip() for cell in row.cells)]
