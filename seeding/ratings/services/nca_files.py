"""The NCA's ranking data, which comes as two JSON files: `tournaments.json` and `event_points.json`."""

import json
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from seeding.ratings.engine.history import HistoryFile, PastEvent, PastResult
from seeding.ratings.engine.tier_criteria import NCA_TIER_1, NCA_TIER_2
from seeding.ratings.services import history_messages as say
from seeding.ratings.services.event_kinds import named_category, named_division
from tournaments.names import fold
from tournaments.sheets import ReadOptions, SheetError, Source
from tournaments.sheets import messages as sheets_say
from tournaments.sheets.cells import Unreadable, as_date, as_text
from tournaments.sheets.decoding import decode
from tournaments.sheets.source import MAX_BYTES, MEGABYTE

FILES = ("tournaments.json", "event_points.json")
_START = re.compile(r'\s*(\[\s*)?\{\s*"')
_SPACE = re.compile(r"[\s\ufeff]*")
#: The data's index of a field's strength, from which an event is taken to be of the first tier.
_STRONG_FIELD = 1.0
_PLACE = re.compile(r"([1-9][0-9]{0,4})(\.0+)?")
Row = dict[str, Any]


def is_json(source: Source) -> bool:
    start = source.content[:200]
    text = start if isinstance(start, str) else start.replace(b"\0", b"").decode("ascii", "ignore")
    return bool(_START.match(text.lstrip("\ufeff")))


def joined(name: str, *files: Source) -> Source:
    """The two files as one text, in which they follow each other."""
    return Source(name, "\n".join(decode(each)[0] for each in files))


def history_source(path: str, options: ReadOptions | None = None) -> Source:
    """A file of results. For the NCA's, it is their folder or either one of the two."""
    given = Path(path)
    both = [(given if given.is_dir() else given.parent) / name for name in FILES]
    if given.is_dir() or (given.name in FILES and all(each.exists() for each in both)):
        return joined(path, *map(Source.from_path, both))
    return Source.from_path(path, options)


def read_nca(source: Source) -> HistoryFile:
    rows = list(_rows(source))
    headings = [row for row in rows if "event_name" in row and "place" not in row]
    places = [row for row in rows if "tournament_id" in row]
    if not (headings and places):
        missing = [name for name, found in zip(FILES, (headings, places), strict=True) if not found]
        raise SheetError(source.name, say.NCA_FILE_MISSING(files=missing))
    by_event = defaultdict(list)
    for row in places:
        by_event[str(row["tournament_id"])].append(row)
    events, suggested, notes = {}, {}, [say.NCA_CLASSES()]
    for row in headings:
        if results := by_event.pop(str(row.get("id")), None):
            event = _event(source, row, results)
            events[event.identity], suggested[event.identity] = event, _class_of(row)
    if not events:
        raise SheetError(source.name, say.NO_RESULTS())
    if by_event:
        notes.append(say.NCA_ORPHANS(count=sum(map(len, by_event.values()))))
    return HistoryFile(sorted(events.values(), key=lambda each: each.date), notes, False, suggested)


def _rows(source: Source) -> Iterator[Row]:
    """Of lists that follow each other, or that are the values of one object."""
    if len(source.content) > MAX_BYTES:
        raise SheetError(source.name, sheets_say.FILE_TOO_LARGE(most=MAX_BYTES // MEGABYTE))
    text, at = decode(source)[0], 0
    while (space := _SPACE.match(text, at)) and (at := space.end()) < len(text):
        try:
            document, at = json.JSONDecoder().raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise SheetError(source.name, say.BROKEN_JSON(), row=getattr(error, "lineno", None)) from None
        for rows in document.values() if isinstance(document, dict) else [document]:
            yield from (row for row in rows if isinstance(row, dict)) if isinstance(rows, list) else ()


def _text(source: Source, row: Row, key: str, longest: int) -> str:
    value = row.get(key)
    text = as_text(value) if isinstance(value, str) else ""
    if not 0 < len(text) <= longest or any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        raise _wrong(source, row, key)
    return text


def _wrong(source: Source, row: Row, key: str) -> SheetError:
    return SheetError(source.name, say.NCA_FIELD(field=key, id=ascii(row.get("id"))[:20]))


def _event(source: Source, row: Row, results: list[Row]) -> PastEvent:
    name = _text(source, row, "event_name", 150)
    try:
        date = as_date(_text(source, row, "tournament_date", 40), source.options.dates)
    except Unreadable as fault:
        raise SheetError(source.name, fault.message, value=row["tournament_date"]) from None
    division = named_division(name, str(row.get("tournament_group"))) or "competitive"
    category = named_category(str(row.get("tournament_format")), name) or "singles"
    # Each partner has a row. `field_size` is not used, since it is doubled for singles.
    sides: defaultdict[tuple[object, int], dict[str, None]] = defaultdict(dict)
    for result in results:
        player, place = _text(source, result, "player", 120), _PLACE.fullmatch(str(result.get("place")))
        if not place:
            raise _wrong(source, result, "place")
        team = result.get("team_key") if category == "doubles" else None
        sides[str(team or player), int(place[1])][player] = None
    found = [
        PastResult(side, place)
        for (_team, place), players in sides.items()
        for side in ([tuple(players)] if len(players) <= 2 else [(each,) for each in players])
    ]
    event = PastEvent(name, date, (), division, category)
    return replace(event, results=tuple(sorted(found, key=lambda each: (each.place, each.players))))


def _class_of(row: Row) -> str:
    """The data names no tier, so this is only a suggestion."""
    if "nca" not in fold(str(row.get("tournament_group"))):
        return ""
    strength = row.get("fsi")
    return NCA_TIER_1 if isinstance(strength, int | float) and strength >= _STRONG_FIELD else NCA_TIER_2
