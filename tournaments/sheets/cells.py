"""Text, numbers and dates as people write them."""

import datetime as dt
import math
import re
from collections.abc import Iterable

from tournaments.messages import Message
from tournaments.names import fold, tidy
from tournaments.sheets import messages as say
from tournaments.sheets.source import Cell

NO_VALUE = {"", "-", "--", "–", "—", "n/a", "n.a."}
# These could be names, so they mean "nothing" only where a name cannot be meant.
NO_FIGURE = NO_VALUE | {"na", "none", "null", "nan", "?", "tbd", "tba", "unrated", "unranked", "unknown"}
#: What a form puts in its own Email column when nobody signed in.
ANONYMOUS = "anonymous"
# As Excel, Google Sheets and LibreOffice write them, in the languages of the headings that are known.
_FAILED_FORMULA = re.compile(
    r"#[¡¿]?(DIV/0|DEEL/0|NULL?O?|VALUE|VALEUR|VALORE?|WERT|WAARDE|REF|RIF|BEZUG|VERW|NAME|NOM(BRE|E)?|NAAM"
    r"|NUM|ZAHL|GETAL|LEEG|SPILL|CALC|FIELD|BLOCKED|BUSY|CONNECT|UNKNOWN|PYTHON|EXTERNAL|ERROR|ÉRTÉK|HIV|NÉV"
    r"|SZÁM|NULLA|ZÉRÓOSZTÓ)[!?]|#(N/[ABD]|NV|HIÁNYZIK|GETTING_DATA|##+)|(Err|Fehler): ?\d{3}",
    re.IGNORECASE,
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u202a\u202c\u2060\xad\x00"))
# As a Japanese or Chinese keyboard types digits and signs.
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF0B, 0xFF1A)}
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'('*[=+@\d-].*)""")


class Unreadable(ValueError):
    """The message completes a sentence that starts with the cell's value."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Ambiguous(Unreadable):
    pass


def is_failed_formula(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_FAILED_FORMULA.fullmatch(cell.strip()))


def as_text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if not cell or is_failed_formula(cell):
        return ""
    text = tidy(cell.translate(_INVISIBLE))
    # The two ways in which exports stop a spreadsheet from calculating with text.
    if kept := _KEPT_AS_TEXT.fullmatch(text):
        return kept[1] or kept[2] or ""
    return text


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d*|[1-9]\d{{0,2}}(?:[{thousands} '’]\d{{3}})+)"
    return re.compile(rf"[+-]?(?=[{decimal}]?\d){whole}(?:[{decimal}]\d*)?(?:[eE][+-]?\d+)?", re.ASCII)


_NUMBERS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


def _number_readings(text: str) -> dict[str, float]:
    """The value under each decimal mark that makes sense of it."""
    text = re.sub("^[−–]", "-", text.replace("½", ".5"))
    return {
        mark: float(re.sub(rf"[^\d{mark}eE+-]", "", text).replace(mark, "."))
        for mark, pattern in _NUMBERS.items()
        if pattern.fullmatch(text)
    }


def decimal_mark_of(texts: Iterable[str]) -> str:
    """The mark that a column's unambiguous numbers agree on, if they do."""
    marks = {mark for text in texts if len(readings := _number_readings(text)) == 1 for mark in readings}
    return marks.pop() if len(marks) == 1 else ""


def as_number(text: str, mark: str = "") -> float:
    readings = _number_readings(text.translate(_NARROW))
    values = {readings[mark]} if mark in readings else set(readings.values())
    if len(values) > 1:
        low, high = sorted(values, key=abs)
        raise Ambiguous(say.TWO_NUMBERS(high=f"{high:.0f}", low=f"{low:.1f}"))
    if not values or not math.isfinite(value := values.pop()):
        raise Unreadable(say.NOT_A_NUMBER())
    return value


_MONTH_NAMES = (
    "january janvier januar januari enero gennaio",
    "february fevrier februar februari febrero febbraio",
    "march mars marz maart marzo mrt",
    "april avril abril aprile",
    "may mai mei mayo maggio",
    "june juin juni junio giugno",
    "july juillet juli julio luglio",
    "august aout augustus agosto",
    "september septembre septiembre settembre",
    "october octobre oktober octubre ottobre",
    "november novembre noviembre",
    "december decembre dezember diciembre dicembre",
)
_TIME = re.compile(r"(?:t|,? (?:at )?)\d{1,2}:\d\d.*")
_DATE_PADDING = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th|er)\b|\b(of|de)\b")
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)


def _month(word: str) -> int:
    months = [n for n, names in enumerate(_MONTH_NAMES, 1) if len(word) > 2 and f" {word}" in f" {names}"]
    return months[0] if len(months) == 1 else 0


def _date_parts(text: str) -> dict[str, tuple[str, int, int]]:
    """Year, month and day under each order that the spelling allows."""
    text = _DATE_PADDING.sub("", _TIME.sub("", fold(text)))
    if re.fullmatch(r"\d{8}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    parts = re.findall(r"[0-9]+|[^\W\d]+", text)
    figures = [part for part in parts if part.isascii() and part.isdigit() and len(part) <= 4]
    if len(parts) != 3 or len(figures) < 2:
        return {}
    if len(figures) == 2:
        [word] = [part for part in parts if part not in figures]
        day, year = figures[::-1] if len(figures[0]) == 4 else figures
        return {"": (year, _month(word), int(day))}
    first, second, third = figures
    if len(first) == 4:
        return {"": (first, int(second), int(third))}
    return {"day-first": (third, int(second), int(first)), "month-first": (third, int(first), int(second))}


def _date_readings(text: str) -> dict[str, dt.date]:
    # A date that lost its format in a spreadsheet is a count of days.
    if re.fullmatch(r"[2-6][0-9]{4}([.,][0-9]+)?", text):
        return {"": _SPREADSHEET_EPOCH + dt.timedelta(days=int(text[:5]))}
    readings = {}
    for order, (year, month, day) in _date_parts(text).items():
        century = {4: 0, 2: 2000 if int(year) < 70 else 1900}.get(len(year))
        try:
            if century is not None and century + int(year) >= 1800:
                readings[order] = dt.date(century + int(year), month, day)
        except ValueError:
            continue
    return readings


def date_order_of(texts: Iterable[str]) -> str:
    """The order that a column's unambiguous dates agree on, if they do."""
    orders = {order for text in texts if len(readings := _date_readings(text)) == 1 for order in readings}
    orders.discard("")
    return orders.pop() if len(orders) == 1 else ""


def as_date(text: str, order: str = "") -> dt.date:
    readings = _date_readings(text)
    dates = [readings[order]] if order in readings else sorted(set(readings.values()))
    if len(dates) > 1:
        one, other = (f"{date.day} {date:%B}" for date in dates)
        raise Ambiguous(say.TWO_DATES(one=one, other=other))
    if not dates:
        raise Unreadable(say.NOT_A_DATE())
    return dates[0]
