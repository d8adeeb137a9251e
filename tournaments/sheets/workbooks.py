"""xlsx, xls and ods."""

import datetime as dt
import io
import zipfile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tournaments.sheets.source import (
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    Cell,
    Row,
    SheetError,
    check_size,
    filled_rows,
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(file: str, content: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet that holds something."""
    try:
        if content.startswith(b"PK"):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise SheetError(file, f"unpacked, it is over {MAX_UNPACKED_BYTES // MEGABYTE} MB.")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {}
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                sheet = workbook.get_sheet_by_name(about.name)
                check_size(file, rows=sheet.total_height, columns=sheet.total_width)
                values = sheet.to_python(skip_empty_area=False)
                rows = (Row(n, [_cell(value) for value in row]) for n, row in enumerate(values, 1))
                sheets[about.name] = filled_rows(rows)
    except (CalamineError, zipfile.BadZipFile):
        raise SheetError(file, "this is not a spreadsheet, or it is damaged or has a password.") from None
    return {name: rows for name, rows in sheets.items() if rows}


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return float(value)
    if isinstance(value, dt.datetime):
        return value.date()
    return value if isinstance(value, dt.date) else str(value)
