"""Small workbooks, made in memory."""

import io
import struct
import zipfile

import xlsxwriter

_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(**sheets):
    """Each sheet is a list of rows, or a mapping from (row, column) to a value."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "default_date_format": "dd/mm/yy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for (row, column), value in (rows if isinstance(rows, dict) else _cells(rows)).items():
                sheet.write(row, column, value)
    return content.getvalue()


def _cells(rows):
    return {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row) if value != ""}


def ods(rows, repeats=1):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    start = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(f'xmlns:{name}="{_ODF}:{name}:1.0"' for name in ("office", "table", "text"))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "META-INF/manifest.xml", f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0"/>'
        )
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Entries">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


def xls(rows):
    """Excel 97's format, with one sheet of a few cells."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def start(part):
        return record(0x809, struct.pack("<HH12x", 0x600, part))

    def cell(row, column, value):
        if isinstance(value, str):
            return record(
                0x204, struct.pack("<4HB", row, column, 0, len(value), 1) + value.encode("utf-16-le")
            )
        return record(0x203, struct.pack("<3Hd", row, column, 0, value))

    def book(sheet_offset):
        return start(0x5) + record(0x85, struct.pack("<I2xBx7s", sheet_offset, 7, b"Entries")) + record(0xA)

    cells = b"".join(cell(*place, value) for place, value in _cells(rows).items())
    return _compound_file(book(len(book(0))) + start(0x10) + cells + record(0xA))


def _compound_file(workbook):
    """Sectors of 512 bytes: the header, the table that chains them, the directory, and eight of workbook."""
    free, end, table = -1, -2, -3

    def entry(name, kind, child, first, size):
        named = (name.encode("utf-16-le"), 2 * len(name) + 2)
        return struct.pack("<64sHBB3i36xiQ", *named, kind, 1, free, free, child, first, size)

    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack("<16x5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack("<10i", 0, 1, 1, 0, 4096, end, 0, end, 0, 0)
    chains = struct.pack("<10i", table, end, *range(3, 10), end)
    directory = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, free, 2, 4096)
    parts = [(header, 512, b"\xff"), (chains, 512, b"\xff"), (directory, 512, b"\0"), (workbook, 4096, b"\0")]
    return b"".join(part.ljust(size, filler) for part, size, filler in parts)
