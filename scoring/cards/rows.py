"""From rows to cards. Each side of each game has a row of points and a row of 20s."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass, field, replace

from scoring.cards import messages as say
from scoring.cards.numbering import game_numbers
from tournaments.names import fold, tidy, words_of
from tournaments.sheets import Field, Record, SheetError, Table
from tournaments.sheets.headers import squash

ROUNDS = range(1, 41)
FIELDS = [
    Field("date"),
    Field("tournament"),
    Field("division"),
    Field("category"),
    Field("stage"),
    Field("pool", ("group",)),
    Field("stage_game", ("game", "game number")),
    Field("board", ("table",)),
    Field("player", ("name", "team", "entrant"), required=True),
    Field("opponent", ("against", "versus", "vs"), required=True),
    Field("first/hammer"),
    Field("pts/20s", ("points/20s", "points/twenties", "type"), required=True),
    Field("total"),
    Field("comment"),
    # Part of the layout, but of no use here.
    *(Field(key) for key in ("inclusion", "position")),
    *(Field(f"round{number}", (f"r{number}", f"rd{number}")) for number in ROUNDS),
]
_IS_POINTS = {"pts": True, "points": True, "pt": True, "20s": False, "20": False, "twenties": False}
_MOST = 9999
_MOST_NAMED = 40


@dataclass(frozen=True)
class CardEvent:
    """One file may hold several."""

    tournament: str
    # None where the file has no date, or one that could be read two ways.
    date: dt.date | None
    division: str
    category: str

    def __str__(self) -> str:
        return " ".join(filter(None, [self.tournament, str(self.date or ""), self.division, self.category]))


@dataclass(frozen=True)
class Name:
    """Equal whatever the letter case, the accents and the order of partners."""

    key: tuple[str, ...]
    text: str = field(compare=False)

    @classmethod
    def of(cls, text: str) -> "Name":
        partners = [tidy(each) for each in text.split("/")]
        return cls(tuple(sorted(map(fold, partners))), " / ".join(partners))

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class RowFigures:
    """The figures of one row. `rounds` maps a round's number to its figure."""

    record: Record = field(compare=False)
    rounds: dict[int, int]
    total: int


@dataclass
class WrittenGame:
    """One side's account of one game."""

    number: int
    player: Name
    opponent: Name
    points: RowFigures
    twenties: RowFigures | None

    @property
    def record(self) -> Record:
        return self.points.record

    @property
    def is_numbered(self) -> bool:
        """False if its number was worked out."""
        return self.record.whole("stage_game") is not None

    @property
    def is_forfeit(self) -> bool:
        """Marked as Twenties' own export marks one."""
        return not self.points.rounds and fold(self.record.text("comment")) == "forfeit"


@dataclass
class PoolRows:
    """The rows of one pool."""

    event: CardEvent
    stage: str
    name: str
    lines: dict[tuple[int, Name, Name, bool], RowFigures] = field(default_factory=dict)

    def cards(self, faults: list[SheetError]) -> list[WrittenGame]:
        found = []
        for (number, player, opponent, is_points), line in self.lines.items():
            other = self.lines.get((number, player, opponent, not is_points))
            if is_points:
                found.append(WrittenGame(number, player, opponent, line, other))
            if other is None:
                fault = say.NO_TWENTIES if is_points else say.ONLY_TWENTIES
                cause = fault(number=number, opponent=opponent)
                faults.append(line.record.error("player", cause))
        return found


def events_in(table: Table) -> dict[str, list[Record]]:
    """The rows of each event, by its description. Nothing else is read, so no fault in one hides another."""
    labels: dict[object, str] = {}
    events = defaultdict(list)
    for record in filter(_names_someone, table.records):
        key, event = _event_of(record, lenient=True)
        events[labels.setdefault(key, str(event))].append(record)
    return events


def rows_of_event(table: Table, wanted: str) -> list[Record]:
    """`wanted` is an event's description, or words that fit only one."""
    events = events_in(table)
    fitting = [wanted] if wanted in events else [e for e in events if words_of(wanted) <= words_of(e)]
    if len(fitting) != 1:
        names = [f"“{each}”" for each in fitting or events][:_MOST_NAMED]
        raise SheetError(table.source.name, say.WHICH_EVENT(wanted=wanted, names=names))
    return events[fitting[0]]


def _names_someone(record: Record) -> bool:
    return any(record.cells[record.table.columns[key]] for key in ("player", "opponent", "pts/20s"))


def read_pool_rows(table: Table, records: list[Record], faults: list[SheetError]) -> list[PoolRows]:
    """What cannot be read raises `SheetError`. What can, but looks wrong, is added to `faults`."""
    round_numbers = [number for number in ROUNDS if f"round{number}" in table.columns]
    if not round_numbers and "total" not in table.columns:
        raise table.error(say.NO_FIGURES(), "columns")
    pools: dict[tuple[object, ...], PoolRows] = {}
    written: defaultdict[int, list[tuple[Record, int | None, Name, Name, bool]]] = defaultdict(list)
    for record in records:
        if not any(record.text(key) for key in ("player", "opponent", "pts/20s")):
            faults.append(record.error("player", say.NOBODY()))
            continue
        rows = _rows_of_pool(record, pools)
        player, opponent = _name(record, "player"), _name(record, "opponent")
        number = record.whole("stage_game", 1, _MOST)
        is_points = record.choice("pts/20s", _IS_POINTS, say.ROW_KINDS())
        if is_points is None:
            raise record.error("pts/20s", say.NO_ROW_KIND())
        if player == opponent:
            raise record.error("opponent", say.OWN_OPPONENT())
        if opponent.key == ("bye",) or player.key == ("bye",):
            faults.append(record.error("opponent", say.BYE()))
        else:
            written[id(rows)].append((record, number, player, opponent, is_points))
    for rows in pools.values():
        found = written[id(rows)]
        numbers = game_numbers([each[1:] for each in found])
        for number, (record, _written, player, opponent, is_points) in zip(numbers, found, strict=True):
            if line := _line(record, round_numbers, faults):
                _add(rows, (number, player, opponent, is_points), line, faults)
            elif is_points:
                faults.append(record.error("total", say.NO_POINTS()))
    if unnumbered := sum(each[1] is None for found in written.values() for each in found):
        table.notes.append(say.NUMBERED(count=unnumbered))
    return list(pools.values())


def _event_of(record: Record, *, lenient: bool = False) -> tuple[tuple[object, ...], CardEvent]:
    """With the key that its rows share, since a stray full stop must not split an event."""
    if lenient and (header := record.table.header):
        record = replace(record, cells=replace(record.cells, cells=record.cells.cells[: len(header.cells)]))
    try:
        date = record.date("date")
    except SheetError as error:
        # The standings do not depend on the order of day and month.
        if error.setting != "dates" and not lenient:
            raise
        date = None
    tournament, division, category = texts = [
        record.text(key) for key in ("tournament", "division", "category")
    ]
    return (date or record.text("date"), *map(squash, texts)), CardEvent(tournament, date, division, category)


def _rows_of_pool(record: Record, pools: dict[tuple[object, ...], PoolRows]) -> PoolRows:
    (of_event, event), stage, pool = _event_of(record), record.text("stage"), record.text("pool")
    # Pool A+ is not pool A.
    key = (*of_event, squash(stage), fold(pool))
    if key not in pools:
        pools[key] = PoolRows(event, stage, pool)
    return pools[key]


def _name(record: Record, key: str) -> Name:
    if not (text := record.text(key)):
        raise record.error(key, say.NO_NAME())
    return Name.of(text)


def _line(record: Record, round_numbers: list[int], faults: list[SheetError]) -> RowFigures | None:
    figures = {number: record.whole(f"round{number}", 0, _MOST) for number in round_numbers}
    rounds = {number: figure for number, figure in figures.items() if figure is not None}
    written = record.whole("total", 0, _MOST)
    if not rounds:
        return None if written is None else RowFigures(record, {}, written)
    total = sum(rounds.values())
    if written not in (None, total):
        faults.append(record.error("total", say.WRONG_TOTAL(total=total)))
    return RowFigures(record, rounds, total)


def _add(
    rows: PoolRows, key: tuple[int, Name, Name, bool], line: RowFigures, faults: list[SheetError]
) -> None:
    earlier = rows.lines.setdefault(key, line)
    if earlier != line:
        cause = say.CONTRADICTED(number=key[0], row=earlier.record.row)
        raise line.record.error("player", cause)
    if earlier is not line:
        faults.append(line.record.error("player", say.REPEATED(row=earlier.record.row)))
