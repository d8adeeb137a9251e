"""Entry lists."""

import re
from dataclasses import dataclass

from tournaments.names import fold, tidy
from tournaments.sheets.entry_fields import ENTRY_FIELDS
from tournaments.sheets.source import SheetError, Source
from tournaments.sheets.table import Record, Table, read_table

LONGEST_NAME = 120
HIGHEST_NUMBER = 99_999
HIGHEST_TIER = 4
_BETWEEN_PARTNERS = re.compile(r"\s*[/&]\s*|\s+(?:\+|and)\s+", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(?:\d{1,4}[.)]|[-*•])\s+")
_TOTAL = re.compile(r"(grand |sub)?totals?( (entries|entrants|players|teams))?[\s:\d]*|(sum|count|average):?")
_TITLE = re.compile(
    r"\b(entries|entrants|list|roster|players|participants|tournament|championships?)\b|:$|^#"
)
_NO_PARTNER = {"tbd", "tba", "tbc", "?", "none", "needs partner", "need a partner", "needs a partner"}
_TIERS: dict[str, int | None] = {
    **{f"{word}{tier}": tier for tier in range(1, HIGHEST_TIER + 1) for word in ("", "t", "tier")},
    **dict.fromkeys(("0", "unseeded", "no tier")),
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

    @property
    def name(self) -> str:
        return " / ".join(player.name for player in self.players)


@dataclass(frozen=True)
class EntryList:
    table: Table
    entries: list[Entry]
    faults: list[SheetError]


def read_entries(source: Source) -> list[Entry]:
    """Every entry, or the first fault."""
    found = read_entry_list(source)
    if found.faults:
        raise found.faults[0]
    return found.entries


def read_entry_list(source: Source) -> EntryList:
    """The sound rows and the faulty ones, side by side for a preview."""
    table = read_table(source, ENTRY_FIELDS, lone_column="name")
    if not table.columns.keys() & {"name", "first_name", "last_name", "team"}:
        raise table.error("no column is headed “name”. Add that heading or choose the column.", "columns")
    entries, faults = [], []
    for record in table.records:
        try:
            if _is_title_or_total(record):
                table.notes.append(f"Row {record.row} was left out as a title or a total.")
            else:
                entries.append(_entry(record))
        except SheetError as fault:
            faults.append(fault)
    if not entries and not faults:
        raise table.error("the list is empty: it names nobody.")
    return EntryList(table, entries, faults)


def _is_title_or_total(record: Record) -> bool:
    first = fold(next((str(cell) for cell in record.cells.cells if str(cell).strip()), ""))
    if record.table.header is None and record.cells is record.table.rows[0] and _TITLE.search(first):
        return record.table.source.options.header_row is None
    return bool(_TOTAL.fullmatch(first))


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
        moves=record.choice("moves", _MOVES, "up or down") or "",
        paid=_paid(record),
        note=record.text("note"),
        status=record.choice("status", _STATUSES, "confirmed, waitlisted or withdrawn") or "",
        prize_groups=split_groups(record.text("prize_groups")),
        event=record.text("event") or tidy(f"{record.text('division')} {record.text('category')}"),
    )


def split_groups(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(tidy, re.split("[,;]", text)))))


def _tier(record: Record) -> int | None:
    if re.fullmatch(r"[1-4][.,]0+", text := record.text("tier")):
        return int(text[0])
    return record.choice("tier", _TIERS, f"a tier from 1 to {HIGHEST_TIER}")


def _paid(record: Record) -> bool | None:
    # Treasurers write the amount as often as "yes".
    if amount := re.fullmatch(r"[$€£]? ?(\d+(?:[.,]\d+)?) ?[$€£]?", record.text("paid")):
        return bool(amount[1].strip("0.,"))
    return record.yes("paid")


def _players(record: Record) -> tuple[tuple[Person, ...], str]:
    name, partner, team = _name(record, ""), _name(record, "partner_"), record.text("team")
    key = "name" if name else "team"
    if not name and not partner and not record.table.columns.keys() & {"name", "first_name", "last_name"}:
        name, team = team, ""
    if not name:
        raise record.error("name", "the name is missing.")
    names = [
        each for each in (*_BETWEEN_PARTNERS.split(name), partner) if each and fold(each) not in _NO_PARTNER
    ]
    if not names or not all(re.search(r"\w", each) for each in names):
        raise record.error(key, "is not a name.")
    if len(names) > 2:
        raise record.error(key, "makes more than two players in one entry.")
    if max(map(len, (*names, team))) > LONGEST_NAME:
        raise record.error(key, f"is longer than a name may be ({LONGEST_NAME} characters).")
    people = (
        Person(each, *(record.text(prefix + detail) for detail in ("town", "club", "email", "phone")))
        for each, prefix in zip(names, ("", "partner_"), strict=False)
    )
    return tuple(people), team


def _name(record: Record, prefix: str) -> str:
    keys = [prefix + part for part in ("first_name", "name", "last_name")]
    for key in keys:
        if "\ufffd" in record.text(key):
            raise record.error(key, "has a letter that was lost when the file was saved. Type it again.")
        if re.search(r"[,;\t].*\n.*[,;\t]", str(record.cell(key)), re.DOTALL):
            raise record.error(key, "runs over several rows. Look for a stray quotation mark.")
    first, whole, last = (record.text(key) for key in keys)
    if record.table.header is None:
        whole = _LIST_MARK.sub("", whole)
    if first and last:
        return f"{first} {last}"
    # Beside only one part of a name, "Name" is either the whole or the other part.
    if f" {fold(first or last)} " in f" {fold(whole)} " and " " in whole:
        return whole
    return tidy(f"{first} {whole} {last}")
