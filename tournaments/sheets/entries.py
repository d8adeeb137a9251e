"""Entry lists."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from tournaments.names import fold, tidy, without_list_mark
from tournaments.sheets import messages as say
from tournaments.sheets.cells import as_text
from tournaments.sheets.entry_fields import ENTRY_FIELDS
from tournaments.sheets.headers import MOST_TITLE_ROWS
from tournaments.sheets.source import SheetError, Source
from tournaments.sheets.table import Record, Table, find_columns, open_table

LONGEST_NAME = 120
HIGHEST_NUMBER = 99_999
HIGHEST_TIER = 5
_BETWEEN_PARTNERS = re.compile(r"\s*[/&]\s*|\s+(?:\+|and)\s+", re.IGNORECASE)
_NAME_PARTS = ("first_name", "name", "last_name")
_TITLE = re.compile(
    r"\b(entries|entrants|entry list|roster|players|participants|tournament|championships?|crokinole)\b"
    r"|: |[:?]$|^#\D"
)
_COMPETITION = re.compile(r"\b(open|classic|cup|singles|doubles|club|night|20[1-9]\d)\b")
_EVIDENT = {"email": re.compile(r"^\S+@\S+$"), "event": re.compile(r"\b(singles|doubles)\b", re.IGNORECASE)}
# A letter that a program could not save, or UTF-8 that was once opened as Western text.
_DAMAGED_LETTER = re.compile(r"\ufffd|[ÃÅ][\xa1-\xbf‰‡–œ]|â€")
_MEANS_OF_PAYMENT = re.compile(
    r"(paid (by |in )?)?(cash|cheque|(credit |debit )?card|(e-?|bank )?transfer|interac|paypal|venmo|online)"
)
_STILL_TO_PAY = re.compile(r"(will )?(pay )?(cash )?(at (the )?door|on the day)|will pay|due|owing")
_NO_PARTNER = {"tbd", "tba", "tbc", "?", "none", "needs partner", "need a partner", "needs a partner"}
# Tier 0 keeps even a rated entrant out of the tiers.
_TIERS = {
    **{f"{word}{tier}": tier for tier in range(1, HIGHEST_TIER + 1) for word in ("", "t", "tier")},
    **dict.fromkeys(("0", "unseeded", "no tier"), 0),
}
_MOVES = {"up": "up", "u": "up", "moves up": "up", "down": "down", "d": "down", "moves down": "down"}
_STATUSES = {
    **dict.fromkeys(("confirmed", "registered", "entered", "active", "accepted", "attending"), "confirmed"),
    **dict.fromkeys(("approved", "complete", "completed", "paid", "yes", "in", "ok"), "confirmed"),
    **dict.fromkeys(
        ("waitlisted", "waitlist", "waiting", "waiting list", "reserve", "pending"), "waitlisted"
    ),
    **dict.fromkeys(("withdrawn", "withdrew", "cancelled", "canceled", "refunded", "out"), "withdrawn"),
    "disqualified": "disqualified",
}


@dataclass(frozen=True)
class Person:
    name: str
    town: str = ""
    club: str = ""
    email: str = ""
    phone: str = ""
    # A list can hide a name from the public, but never show one again.
    hidden: bool = False


@dataclass(frozen=True)
class Entry:
    """One row of an entry list. What the row does not say is empty or None."""

    row: int
    players: tuple[Person, ...]
    team_name: str = ""
    number: int | None = None
    rating: float | None = None
    tier: int | None = None
    table: int | None = None
    moves: str = ""
    paid: bool | None = None
    note: str = ""
    status: str = ""
    prize_groups: tuple[str, ...] = ()
    event: str = ""
    # It is likely to be left out, so no other row may rest on it.
    is_repeat: bool = False

    @property
    def name(self) -> str:
        return " / ".join(player.name for player in self.players)


@dataclass(frozen=True)
class EntryList:
    table: Table
    entries: list[Entry]
    faults: list[SheetError]

    def repeated_rows(self) -> set[int]:
        return {entry.row for entry in self.entries if entry.is_repeat}

    def names_as_written(self) -> dict[int, str]:
        """By row, so that a faulty one can be recognised."""
        columns = [self.table.columns[key] for key in _NAME_PARTS if key in self.table.columns]
        return {row.number: " ".join(as_text(row[column]) for column in columns) for row in self.table.body}


def read_entry_list(source: Source) -> EntryList:
    """The sound rows and the faulty ones, side by side for a preview."""
    table = open_table(source, ENTRY_FIELDS)
    if table.header is None and not source.options.columns and (evident := _evident_columns(table)):
        table.source = replace(source, options=replace(source.options, columns=evident))
    find_columns(table, ENTRY_FIELDS, lone_column="name")
    if not table.columns.keys() & {*_NAME_PARTS, "team"}:
        raise table.error(say.NO_COLUMN(label="name"), "columns")
    entries, faults = [], []
    titles = _title_rows(table)
    for record in table.records[:titles]:
        table.notes.append(say.TITLE_LEFT_OUT(row=record.row, text=record.text("name")))
    for record in table.records[titles:]:
        try:
            entries.append(_entry(record))
        except SheetError as fault:
            faults.append(fault)
    if not entries and not faults:
        raise table.error(say.NOBODY())
    return EntryList(table, _with_repeats_marked(entries), faults)


def _with_repeats_marked(entries: list[Entry]) -> list[Entry]:
    """A repeat enters the same people again, as when a form is sent twice.

    A name alone may be a namesake's, so the rows must share an email address or a phone number too.
    """
    seen, marked = set(), []
    for entry in entries:
        contact = entry.players[0].email or entry.players[0].phone
        key = fold(entry.name), fold(contact), fold(entry.event), entry.number
        marked.append(replace(entry, is_repeat=True) if key in seen else entry)
        if contact and entry.status != "withdrawn":
            seen.add(key)
    return marked


def _evident_columns(table: Table) -> dict[int, str]:
    """With no headings: names, beside nothing but columns whose every value says what it is."""
    columns = {}
    for column in table.filled_columns:
        texts = list(filter(None, (as_text(row[column]) for row in table.body)))
        columns[column] = next(
            (key for key, form in _EVIDENT.items() if all(map(form.search, texts))), "name"
        )
    return columns if len(set(columns.values())) == len(columns) else {}


def _title_rows(table: Table) -> int:
    """How many rows at the top of a list with no headings are not names."""
    if table.header or table.source.options.header_row is not None:
        return 0
    numbers = [row.number for row in table.body]
    gaps = [position for position, (one, after) in enumerate(pairwise(numbers), 1) if after > one + 1]
    # A few lines that stand apart from an otherwise unbroken list.
    apart = gaps[0] if len(gaps) == 1 and gaps[0] <= min(MOST_TITLE_ROWS, len(numbers) / 3) else 0
    texts = [record.text("name") for record in table.records[: MOST_TITLE_ROWS + 1]]
    worded = len(list(takewhile(lambda text: _TITLE.search(fold(text)), texts)))
    if apart and all(map(_looks_like_a_name, texts[:apart])):
        table.notes.append(say.TAKEN_FOR_A_NAME(row=numbers[0], text=texts[0]))
        return worded
    return max(apart, worded)


def _looks_like_a_name(text: str) -> bool:
    """Its last word has a capital, unless no word has, and it holds no year or word for a competition."""
    words = text.split() or [""]
    return (text.islower() or not words[-1].islower()) and not _COMPETITION.search(fold(text))


def _entry(record: Record) -> Entry:
    players, team_name = _players(record)
    return Entry(
        row=record.row,
        players=players,
        team_name=team_name,
        number=record.whole("number", 1, HIGHEST_NUMBER),
        rating=record.number("rating"),
        tier=_tier(record),
        table=record.whole("table", 1, 9999),
        moves=record.choice("moves", _MOVES, say.UP_OR_DOWN()) or "",
        paid=_paid(record),
        note=record.text("note"),
        status=record.choice("status", _STATUSES, say.A_STATUS()) or "",
        prize_groups=split_groups(record.text("prize_groups")),
        event=record.text("event") or tidy(f"{record.text('division')} {record.text('category')}"),
    )


def split_groups(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(tidy, re.split("[,;]", text)))))


def _tier(record: Record) -> int | None:
    if re.fullmatch(rf"[1-{HIGHEST_TIER}][.,]0+", text := record.text("tier")):
        return int(text[0])
    return record.choice("tier", _TIERS, say.A_TIER(last=HIGHEST_TIER))


def _paid(record: Record) -> bool | None:
    # Treasurers write the amount, or how it came, as often as "yes".
    if _MEANS_OF_PAYMENT.fullmatch(fold(record.text("paid"))):
        return True
    if _STILL_TO_PAY.fullmatch(fold(record.text("paid"))):
        return False
    if amount := re.fullmatch(r"[$€£]? ?(\d+(?:[.,]\d+)?) ?[$€£]?", record.text("paid")):
        return bool(amount[1].strip("0.,"))
    return record.yes("paid")


def _players(record: Record) -> tuple[tuple[Person, ...], str]:
    name, partner, team = _name(record, ""), _name(record, "partner_"), record.text("team")
    key = "name" if name else "team"
    if not name and not partner and not record.table.columns.keys() & set(_NAME_PARTS):
        name, team = team, ""
    if not name:
        raise record.error("name", say.NO_NAME())
    names = [
        each for each in (*_BETWEEN_PARTNERS.split(name), partner) if each and fold(each) not in _NO_PARTNER
    ]
    if not names or not all(re.search(r"\w", each) for each in names):
        raise record.error(key, say.NOT_A_NAME())
    if any(re.search(r"[,;|] ?-?\d", each) for each in names):
        raise record.error(key, say.CELLS_RUN_TOGETHER(), "separator")
    if len(names) > 2:
        raise record.error(key, say.TOO_MANY_PLAYERS())
    if max(map(len, (*names, team))) > LONGEST_NAME:
        raise record.error(key, say.LONG_NAME(most=LONGEST_NAME))
    people = (_person(record, each, prefix) for each, prefix in zip(names, ("", "partner_"), strict=False))
    return tuple(people), team


def _person(record: Record, name: str, prefix: str) -> Person:
    details = {detail: record.text(prefix + detail) for detail in ("town", "club", "email", "phone")}
    return Person(name, **details, hidden=bool(record.yes(prefix + "hidden")))


def _name(record: Record, prefix: str) -> str:
    keys = [prefix + part for part in _NAME_PARTS]
    for key in keys:
        if _DAMAGED_LETTER.search(record.text(key)):
            raise record.error(key, say.DAMAGED_LETTER())
        if re.search(r"[,;\t].*\n.*[,;\t]", str(record.cell(key)), re.DOTALL):
            raise record.error(key, say.ROWS_RUN_TOGETHER())
    first, whole, last = (record.text(key) for key in keys)
    if record.table.header is None:
        whole = without_list_mark(whole)
    if first and last:
        return f"{first} {last}"
    # Beside only one part of a name, "Name" is either the whole or the other part.
    if f" {fold(first or last)} " in f" {fold(whole)} " and " " in whole:
        return whole
    return tidy(f"{first} {whole} {last}")
