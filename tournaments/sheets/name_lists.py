"""A list with nothing but a name on each line, as typed in a note or passed round a group chat."""

import re
import unicodedata
from dataclasses import dataclass
from itertools import pairwise, takewhile

from tournaments.names import fold, tidy, without_list_mark
from tournaments.sheets import messages as say
from tournaments.sheets.headers import MOST_TITLE_ROWS
from tournaments.sheets.table import Record, Table

_TITLE = re.compile(
    r"\b(entries|entrants|entry list|roster|players|participants|tournament|championships?|crokinole)\b"
    r"|: |[:?]$|^#\D"
)
_COMPETITION = re.compile(r"\b(open|classic|cup|singles|doubles|club|night|20[1-9]\d)\b")
_NUMBERED = re.compile(r"#?(\d{1,3})(?:\ufe0f?\u20e3|\s*[.):–-](?!\d)|\s|$)[\s.)–-]*(.*)")
_WAITING = (
    r"reserves?( list)?|wait(ing)?[ -]?list(ed)?|waiting|sub(stitute)?s?|stand-? ?bys?|back-? ?ups?|maybes?"
)
_AWAY = r"out|apologies|(can'?t|cannot) (make it|come|play)|not (coming|playing|available)|cancell?ed"
_SECTION = re.compile(
    rf"\W*(?:(?P<waitlisted>{_WAITING})|(?P<withdrawn>{_AWAY})|(?P<event>[\w ]*\b(?:singles|doubles)))"
    r"(?: ?\(.*\))?(?:\W*|\W*:\W*(?P<rest>.+))",
    re.IGNORECASE,
)
_REMARK = re.compile(rf"(?: ?\(| [-–] )(?:(?P<paid>paid)|(?P<waitlisted>{_WAITING}))\)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """A row that names someone, and what its place in the list says of them."""

    record: Record
    name: str
    status: str = ""
    event: str = ""
    paid: bool | None = None


def name_lines(table: Table) -> list[Line]:
    """Without titles, empty places and chatter, each of which gets a note."""
    texts = [record.text("name") for record in table.records]
    numbers = [int(found[1]) if (found := _NUMBERED.fullmatch(text)) else None for text in texts]
    is_numbered = 1 in numbers and (2 in numbers or bool(re.match(r"1[.)]", texts[numbers.index(1)])))
    titles = numbers.index(1) if is_numbered else _title_rows(table)
    # One heading such as “Thursday doubles” is a title. Several part the list into events.
    by_event = sum(bool(found and found["event"]) for found in map(_SECTION.fullmatch, texts)) > 1
    lines, status, event = [], "", ""
    for position, (record, text) in enumerate(zip(table.records, texts, strict=True)):
        section = _SECTION.fullmatch(text) if numbers[position] is None else None
        if section and section["event"] and by_event:
            status, event, text = "", section["event"], section["rest"] or ""
        elif position < titles:
            table.notes.append(say.TITLE_LEFT_OUT(row=record.row, text=text))
            continue
        elif section and not section["event"]:
            status, text = "waitlisted" if section["waitlisted"] else "withdrawn", section["rest"] or ""
            table.notes.append((say.RESERVES if section["waitlisted"] else say.NOT_COMING)(row=record.row))
        elif is_numbered and (numbered := _NUMBERED.fullmatch(text)):
            text = numbered[2]
        elif is_numbered and not _is_plainly_a_name(without_list_mark(text)):
            table.notes.append(say.CHATTER_LEFT_OUT(row=record.row, text=text))
            continue
        if is_numbered or section:
            text = _without_pictures(text) if re.search(r"[^\W_]", text) else ""
        if text or not (is_numbered or section):
            lines.append(_line(record, without_list_mark(text), status, event))
    return lines


def _line(record: Record, text: str, status: str, event: str) -> Line:
    if not (remark := _REMARK.search(text)):
        return Line(record, text, status, event)
    status = "waitlisted" if remark["waitlisted"] else status
    return Line(record, text[: remark.start()], status, event, True if remark["paid"] else None)


def _without_pictures(text: str) -> str:
    kept = (
        each for each in text if unicodedata.category(each) not in ("So", "Sk", "Cf") and each != "\ufe0f"
    )
    return tidy("".join(kept)).strip("*_@ ")


def _is_plainly_a_name(text: str) -> bool:
    """Among numbered names, a line with no number is more often a remark."""
    words = text.split()
    capitals = 2 <= len(words) <= 5 and words[0][0].isupper() and words[-1][0].isupper()
    return capitals and not re.search(r"[\d:!?]|day\b", text) and not _COMPETITION.search(fold(text))


def _title_rows(table: Table) -> int:
    """How many rows at the top of a list with no headings are not names."""
    if table.header or table.source.options.header_row is not None:
        return 0
    numbers = [row.number for row in table.body]
    texts = [record.text("name") for record in table.records]
    gaps = [
        position
        for position, (one, after) in enumerate(pairwise(numbers), 1)
        if after > one + 1 and not _SECTION.fullmatch(texts[position])
    ]
    # A few lines that stand apart from an otherwise unbroken list.
    apart = gaps[0] if len(gaps) == 1 and gaps[0] <= min(MOST_TITLE_ROWS, len(numbers) / 3) else 0
    worded = len(list(takewhile(lambda text: _TITLE.search(fold(text)), texts[: MOST_TITLE_ROWS + 1])))
    if apart and all(map(_looks_like_a_name, texts[:apart])):
        table.notes.append(say.TAKEN_FOR_A_NAME(row=numbers[0], text=texts[0]))
        return worded
    return max(apart, worded)


def _looks_like_a_name(text: str) -> bool:
    """Its last word has a capital, unless no word has, and it holds no year or word for a competition."""
    words = text.split() or [""]
    return (text.islower() or not words[-1].islower()) and not _COMPETITION.search(fold(text))


def lines_of(table: Table) -> list[Line]:
    """Of any entry list. Only a lone column of names can have numbers and sections."""
    if table.columns.keys() == {"name"} and len(table.filled_columns) == 1:
        return name_lines(table)
    titles = _title_rows(table)
    table.notes += [
        say.TITLE_LEFT_OUT(row=each.row, text=each.text("name")) for each in table.records[:titles]
    ]
    return [Line(record, "") for record in table.records[titles:]]
