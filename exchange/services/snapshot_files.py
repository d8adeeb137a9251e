"""A folder of snapshots: their names, their order, and which are kept.

A laptop's clock may be set back, so snapshots are ordered by the number in their names, not by the time.
"""

import os
import re
import secrets
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

AUTOMATIC, BY_HAND = "Automatic", "By hand"
KEEP_NEWEST, KEEP_HOURS, KEEP_DAYS = 30, 24, 30

_TIME = "%Y%m%d-%H%M%S-%f"
# Version 0.1.0 gave no number. The letters before it put later names after those, as a file manager sorts.
_NAME = re.compile(r"twenties-(?:no(\d+)-)?(\d{8}-\d{6}-\d{6})-([\w-]*)\.sqlite3")
_UNFINISHED = ".twenties-"


@dataclass(frozen=True)
class Snapshot:
    path: Path
    number: int
    taken_at: datetime
    reason: str

    @property
    def size(self) -> int:
        return self.path.stat().st_size


def name_for(number: int, time: datetime, reason: str) -> str:
    # Plain letters, since the file may go by USB stick to a computer that spells accents otherwise.
    plain = unicodedata.normalize("NFKD", reason).encode("ascii", "ignore").decode()
    words = "-".join(re.findall(r"\w+", plain))[:50]
    return f"twenties-no{number:06}-{time:{_TIME}}-{words}.sqlite3"


def snapshots_in(folder: Path) -> list[Snapshot]:
    """Newest first. A folder that is absent or cannot be read has none."""
    found = []
    for match in filter(None, map(_NAME.fullmatch, _names_in(folder))):
        with suppress(ValueError):
            time = datetime.strptime(match[2], _TIME).replace(tzinfo=UTC)
            found.append(Snapshot(folder / match[0], int(match[1] or 0), time, match[3].replace("-", " ")))
    return sorted(found, key=lambda each: (each.number, each.taken_at), reverse=True)


def next_number(*folders: Path) -> int:
    """Above all in `folders`, so that a spare laptop carries on from the stick that it was given."""
    return 1 + max((each.number for folder in folders for each in snapshots_in(folder)), default=0)


def prune(folder: Path) -> None:
    """Keep the newest, the last of each recent hour and day of use, and all that were taken by hand."""
    snapshots = snapshots_in(folder)
    kept = {
        *snapshots[:KEEP_NEWEST],
        *_last_of_each("%Y%m%d%H", snapshots)[:KEEP_HOURS],
        *_last_of_each("%Y%m%d", snapshots)[:KEEP_DAYS],
    }
    for snapshot in snapshots:
        if snapshot not in kept and snapshot.reason != BY_HAND:
            _remove(snapshot.path)


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """A file that goes when the block ends, or else with the next `remove_unfinished`."""
    # Not by tempfile, which on Windows tries two billion names in a folder that refuses it.
    path = folder / f"{_UNFINISHED}{secrets.token_hex(8)}.part"
    path.touch(mode=0o600, exist_ok=False)
    try:
        yield path
    finally:
        _remove(path)


@contextmanager
def whole_or_absent(path: Path) -> Iterator[Path]:
    """Write under another name, and take the real one only once every byte is on the disk."""
    with scratch_file(path.parent) as part:
        yield part
        with part.open("r+b") as file:
            os.fsync(file)
        part.replace(path)


def remove_unfinished(folder: Path) -> None:
    """Remove the scratch files, and SQLite's journals of them, that a killed process left behind."""
    for name in _names_in(folder):
        if name.startswith(_UNFINISHED) and ".part" in name:
            _remove(folder / name)


def _last_of_each(period: str, newest_first: list[Snapshot]) -> list[Snapshot]:
    return [next(run) for _period, run in groupby(newest_first, lambda each: f"{each.taken_at:{period}}")]


def _names_in(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []


def _remove(path: Path) -> None:
    # Windows refuses while the file is open, as in a download or a virus scan. It goes next time.
    with suppress(OSError):
        path.unlink()
