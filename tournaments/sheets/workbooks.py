"""xlsx, xls and ods."""

import io
import json
import re
import subprocess
import sys
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from tournaments.sheets import messages as say
from tournaments.sheets.source import (
    MAX_CELLS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    Row,
    SheetError,
    check_size,
    filled_rows,
)

_UNPACK = [sys.executable, "-P", str(Path(__file__).with_name("unpack.py")), str(MAX_ROWS), str(MAX_CELLS)]
_PATIENCE_SECONDS = 60


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(file: str, content: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet that holds something."""
    if content.startswith(b"PK"):
        _check_unpacked_size(file, content)
    too_large = say.SHEET_TOO_LARGE(rows=f"{MAX_ROWS:,}", cells=f"{MAX_CELLS:,}")
    try:
        done = subprocess.run(_UNPACK, input=content, capture_output=True, timeout=_PATIENCE_SECONDS)
    except subprocess.TimeoutExpired:
        raise SheetError(file, too_large) from None
    except OSError as error:
        raise SheetError(file, say.NO_WORKBOOK_READER(cause=str(error))) from None
    if not done.stdout:
        complaint = done.stderr.decode(errors="replace").strip().splitlines() or [str(done.returncode)]
        raise SheetError(file, say.NO_WORKBOOK_READER(cause=complaint[-1]))
    if done.returncode:
        raise SheetError(file, too_large if re.search(rb"(?i)memory|limit", done.stderr) else say.DAMAGED())
    sheets = {}
    for sheet in json.loads(done.stdout):
        check_size(file, rows=sheet["height"], columns=sheet["width"])
        if rows := filled_rows(Row(number, cells) for number, cells in enumerate(sheet["rows"], 1)):
            sheets[sheet["name"]] = rows
    return sheets


def has_failed_formulas(content: bytes) -> bool:
    """Whether an xlsx file that was read has cells such as #REF!, which the library gives as empty."""
    with (
        suppress(zipfile.BadZipFile, zlib.error, RuntimeError),
        zipfile.ZipFile(io.BytesIO(content)) as archive,
    ):
        sheets = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
        return any(b' t="e"' in archive.read(name) for name in sheets)
    return False


def _check_unpacked_size(file: str, content: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(part.file_size for part in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise SheetError(file, say.DAMAGED()) from None
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // MEGABYTE
        raise SheetError(file, say.WORKBOOK_TOO_LARGE(most=limit))
