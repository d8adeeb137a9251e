"""The reader's options on a command line."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from typing import Any

from tournaments.sheets import messages as say
from tournaments.sheets.source import DATE_ORDERS, DECIMAL_MARKS, SEPARATORS, ReadOptions, SheetError


def add_reader_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("reading a file that is ambiguous")
    group.add_argument("--encoding", default="", help="such as utf-8, cp1250 or mac-roman")
    group.add_argument("--separator", default="", choices=list(SEPARATORS))
    group.add_argument("--sheet", default="", help="the name of a workbook's sheet")
    group.add_argument("--decimal", default="", choices=list(DECIMAL_MARKS), help="the decimal mark")
    group.add_argument("--dates", default="", choices=DATE_ORDERS, help="how to read 01/02/2024")
    group.add_argument("--header-row", type=int, metavar="N", help="the row of headings; 0 for none")
    group.add_argument(
        "--columns", type=_columns, default={}, metavar="N=FIELD,…", help="such as 1=name,3=rating"
    )


def reader_options(arguments: Mapping[str, Any]) -> ReadOptions:
    names = ("encoding", "separator", "sheet", "decimal", "dates", "header_row", "columns")
    return ReadOptions(**{name: arguments[name] for name in names})


def explain(error: SheetError) -> str:
    """The message, with the option that would settle it."""
    return str(say.SEE_OPTION(error=error, option=error.setting)) if error.setting else str(error)


def _columns(text: str) -> dict[int, str]:
    pairs = [pair.strip().partition("=") for pair in text.split(",")]
    if not all(number.isdecimal() and int(number) > 0 for number, _, _ in pairs):
        raise ArgumentTypeError("write it as 1=name,3=rating")
    return {int(number) - 1: key for number, _, key in pairs}
