"""What goes into the reader, its limits, and the error that comes out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tournaments.messages import Message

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
        self.cause = f"“{shown}” {cause}" if value else str(cause)
        self.row = row
        self.column = column
        self.setting = setting
        self.sheets = sheets
        place = [file, f"row {row}" if row else "", f"column “{column}”" if column else ""]
        super().__init__(f"{', '.join(filter(None, place))}: {self.cause}")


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
            raise SheetError(str(path), f"the file cannot be opened ({error.strerror}).") from error


@dataclass(frozen=True)
class Row:
    """Cells, and the row's number as a spreadsheet shows it."""

    number: int
    cells: Sequence[Cell]

    def __getitem__(self, column: int) -> Cell:
        return self.cells[column] if column < len(self.cells) else ""


def check_size(file: str, *, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise SheetError(file, f"there are more than {MAX_ROWS:,} rows, which is the limit.")
    if columns > MAX_COLUMNS:
        raise SheetError(file, f"there are more than {MAX_COLUMNS:,} columns, which is the limit.")
    if rows * columns > MAX_CELLS:
        raise SheetError(file, f"there are more than {MAX_CELLS:,} cells, which is the limit.")


def filled_rows(rows: Iterable[Row]) -> list[Row]:
    return [row for row in rows if any(not isinstance(cell, str) or cell.strip() for cell in row.cells)]
