"""A program that takes a workbook on standard input and prints its sheets as JSON.

The library lays a sheet out whole before its size can be asked, and ends the process if memory runs out.
A few bytes can describe billions of cells, so it runs here, apart from the server and with little memory.
A blank line comes first, to show that the library has loaded, and so that a later failure is the file's.
"""

import datetime as dt
import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

if sys.platform != "win32":
    import resource

MEMORY_BYTES = 512 * 1024 * 1024


def _cell(value: object) -> str | float:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return float(value)
    return f"{value:%Y-%m-%d}" if isinstance(value, dt.date) else str(value)


def _describe(sheet: CalamineSheet, most_rows: int, most_cells: int) -> dict[str, object]:
    height, width = (last + 1 for last in sheet.end or (-1, -1))
    fits = height <= most_rows and height * width <= most_cells
    rows = sheet.to_python(skip_empty_area=False) if fits else []
    cells = [[_cell(value) for value in row] for row in rows]
    return {"name": sheet.name, "height": height, "width": width, "rows": cells}


def main() -> None:
    print(flush=True)
    if sys.platform != "win32":
        # macOS may refuse the limit.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [
        _describe(workbook.get_sheet_by_name(about.name), *map(int, sys.argv[1:]))
        for about in workbook.sheets_metadata
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible
    ]
    sys.stdout.write(json.dumps(sheets))


if __name__ == "__main__":
    main()
