"""CSV, TSV and pasted text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice

from tournaments.sheets import messages as say
from tournaments.sheets.headers import SEARCHED_ROWS, Headings
from tournaments.sheets.source import SEPARATORS, Row, SheetError, Source, check_size, filled_rows

_SEP_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
# Neither can be in text that was decoded, so they serve as a separator that never splits, and a last line.
_NO_SEPARATOR = "\x1f"
_END = "\x1e"
_SAMPLE_CHARACTERS = 50_000
_LONGEST_LINE = 100_000


def read_delimited(source: Source, text: str, headings: Headings) -> tuple[list[Row], str]:
    """The rows that hold something, and the separator."""
    check_size(source.name, rows=max(text.count("\n"), text.count("\r")) - 1, columns=1)
    # Excel does not show this line, so it has no row number.
    if declared := _SEP_LINE.match(text):
        text = text[declared.end() :]
    if source.options.separator:
        separator = SEPARATORS[source.options.separator]
    else:
        separator = declared[1] if declared else _find_separator(text[:_SAMPLE_CHARACTERS], headings)
    return filled_rows(_rows(source.name, text, separator)), separator


def _split(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator or _NO_SEPARATOR, skipinitialspace=separator != " ")


def _lines(file: str, text: str) -> Iterator[str]:
    # A file that passed through Windows twice has two carriage returns a line.
    for number, line in enumerate(io.StringIO(text.replace("\r\r\n", "\n"), newline=None), 1):
        if len(line) > _LONGEST_LINE:
            raise SheetError(file, say.LONG_LINE(most=f"{_LONGEST_LINE:,}"), row=number)
        yield line


def _rows(file: str, text: str, separator: str) -> Iterator[Row]:
    number = widest = 0
    unclosed = say.UNCLOSED_QUOTE()
    try:
        for number, cells in enumerate(_split(chain(_lines(file, text), [_END]), separator), 1):
            if cells == [_END]:
                return
            widest = max(widest, len(cells))
            check_size(file, rows=number, columns=widest)
            yield Row(number, cells)
    except csv.Error:
        raise SheetError(file, unclosed, row=number + 1) from None
    raise SheetError(file, unclosed, row=number)


def _find_separator(sample: str, headings: Headings) -> str:
    """The one that shows the most known headings, or failing that the one that splits most rows."""
    merits = {}
    for separator in SEPARATORS.values():
        split = _split(io.StringIO(sample, newline=None), separator)
        rows = list(islice((cells for cells in split if "".join(cells).strip()), SEARCHED_ROWS))
        # With no separator, the rows that count are all of them.
        parted = [cells for cells in rows if len(cells) > 1 or not separator]
        known = max((headings.count(cells) for cells in parted), default=0)
        share = len(parted) / len(rows) if separator and rows else 0.5
        # A tab is never part of a name, as a comma may be.
        merits[separator] = (known, separator == "\t" and bool(parted), share, not separator)
    return max(merits, key=lambda separator: merits[separator])
