"""The one reader of users' files: entry lists, past results and cards. It never imports Django.

table = read_table(Source.from_path(path), [Field("date", required=True), Field("player", ("name",))])
results = [(record.date("date"), record.text("player")) for record in table.records]
"""

from tournaments.sheets.headers import Field
from tournaments.sheets.source import ReadOptions, SheetError, Source
from tournaments.sheets.table import Record, Table, read_table

__all__ = ["Field", "ReadOptions", "Record", "SheetError", "Source", "Table", "read_table"]
