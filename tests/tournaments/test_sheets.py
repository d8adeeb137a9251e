import datetime
import io
import random
import sys
import zipfile
from contextlib import suppress

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from tests.builders.workbooks import ods, xls, xlsx
from tournaments.sheets import Field, ReadOptions, SheetError, Source, read_table
from tournaments.sheets.entries import Person, read_entry_list
from tournaments.sheets.workbooks import read_workbook

CLEAN = "name,rating\nZoë Côté,1512.5\nSeán O'Neil,\n"
ROWS = [["Name", "Rating"], ["Zoë Côté", 1512.5], ["Seán O'Neil"]]
READ = [("Zoë Côté", 1512.5), ("Seán O'Neil", None)]


def entries(content, **options):
    found = read_entry_list(Source("list.csv", content, ReadOptions(**options)))
    if found.faults:
        raise found.faults[0]
    return found.entries


def rated(content, **options):
    return [(entry.name, entry.rating) for entry in entries(content, **options)]


def column(reader, *values, **options):
    text = "\n".join(f"{value};x" for value in ("value", *values))
    table = read_table(Source("results.csv", text, ReadOptions(**options)), [Field("value")])
    return [getattr(record, reader)("value") for record in table.records]


SAVED = {
    **{
        name: CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
    },
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons and decimal commas": "Name;Rating\r\nZoë Côté;1.512,5\r\nSeán O'Neil;-\r\n",
    "a sep line": "sep=|\nname|rating\nZoë Côté|1 512,5\nSeán O'Neil|n/a",
    "pasted": "PLAYER\tElo\nZoe\u0308\xa0Côté \t1,512.5\nSeán O'Neil\n",
    "titles, gaps and a total": "Players,\n,\n Name ,Rating\nZoë Côté,1512.5\n\nSeán O'Neil,\nTotal,2",
    "a repeated header": "name,rating\nZoë Côté,1512.5\nname,rating\nSeán O'Neil,",
    "names apart": "Surname,First name,Rating\nCôté,Zoë,1512.5\nO'Neil,Seán,",
    "name beside first name": "Name;Vorname;Elo\nCôté;Zoë;1512,5\nO'Neil;Seán;",
    "a form": "Timestamp,What is your name?,Rating (if known),Lunch\n"
    "9:15,Zoë Côté,1512.5,No\n9:20,Seán O'Neil,,",
    "xlsx": xlsx(Notes=[["Bring boards"]], Entries=[["Spring Open"], [], *ROWS]),
    "ods": ods(ROWS),
    "xls": xls(ROWS),
}


@pytest.mark.parametrize("way", SAVED)
def test_an_ordinary_file_reads_like_a_clean_one(way):
    assert rated(SAVED[way]) == READ


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ann Lee\nBo Kim, Jr.\nNan Null", ["Ann Lee", "Bo Kim, Jr.", "Nan Null"]),
        ("Name\nLee, Ann\nKim, Bo", ["Lee, Ann", "Kim, Bo"]),
        ("Players\nName\nAnn Lee", ["Ann Lee"]),
        ("Spring Open entries\n1. Ann Lee\n2. Bo Kim", ["Ann Lee", "Bo Kim"]),
        ("Spring Open\n\nAnn Lee\nBo Kim\nCy Dunn", ["Ann Lee", "Bo Kim", "Cy Dunn"]),
        ("Ann Lee\n\nBo Kim\nCy Dunn", ["Ann Lee", "Bo Kim", "Cy Dunn"]),
        ("# Source: the club\n# Saved on Friday\nAnn Lee", ["Ann Lee"]),
        ("Player 1\nPlayer 2\nPlayer 3", ["Player 1", "Player 2", "Player 3"]),
        ("Al\nBo\nCy\nDi\nTel\nEd", ["Al", "Bo", "Cy", "Di", "Tel", "Ed"]),
        ("Team\nAnn Lee & Bo Kim\nCy Dunn/Di Ross", ["Ann Lee / Bo Kim", "Cy Dunn / Di Ross"]),
        ("Player 1,Player 2\nAnn Lee,Bo Kim\nCy Dunn,TBD", ["Ann Lee / Bo Kim", "Cy Dunn"]),
        ("name\n'=Ann Lee", ["=Ann Lee"]),
    ],
)
def test_names_are_read_as_people_list_them(text, names):
    assert [entry.name for entry in entries(text)] == names


def test_every_detail_of_a_team_is_read():
    [team] = entries(
        "#,Team name,Name,City,Partner's first name,Partner's last name,Partner email,"
        "Tier,Paid?,Status,Prizes\n"
        "7,Hogs,Ann Lee,Ayr,Bo,Kim,bo@example.org,Tier 2,$20,Wait list,Women; Juniors"
    )
    assert team.players == (Person("Ann Lee", town="Ayr"), Person("Bo Kim", email="bo@example.org"))
    assert (team.number, team.team_name, team.tier, team.paid) == (7, "Hogs", 2, True)
    assert (team.status, team.prize_groups) == ("waitlisted", ("Women", "Juniors"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "list.csv: the file is empty"),
        ("name,rating\n", "row 1: the list is empty"),
        ("sep=,\nname,rating\n\nBo Kim,strong", "list.csv, row 3, column “rating”: “strong” is not a number"),
        ('name,note\nAnn Lee,"two\nlines"\n,lost', "row 3, column “name”: the name is missing"),
        ("name,rating\nAnn Lee,1512,5", "row 2: “5” is beyond the last heading"),
        ("name,rating\nAnn Lee,1e999", "is not a number"),
        ('name,note\nAnn Lee,"open\nBo Kim,', "row 2: a quotation mark"),
        ('name,town\n"Ann Lee,Ayr\nBo Kim,Ayr\n"Cy Dunn,Ayr', "row 2.*runs over several rows"),
        ("name\nAnn Lee,1500", "several cells in one"),
        ("name\nZoÃ« Lee", "damaged when the file was saved"),
        ("name\nAnn / Bo / Cy", "more than two players"),
        (b"%PDF-1.7", "not plain text or a spreadsheet"),
        (xlsx(A=ROWS)[:900], "damaged"),
        (xlsx(A=[[], ["name", "tier"], ["Ann Lee", 1.5]]), "row 3, column “tier”: “1.5” is not a tier"),
    ],
    ids=lambda value: value if isinstance(value, str) else "bytes",
)
def test_a_fault_is_refused_with_its_place_and_cause(content, message):
    with pytest.raises(SheetError, match=message):
        entries(content)


@pytest.mark.parametrize(
    ("content", "setting", "answer", "read"),
    [
        ("name;rating\nAnn Lee;1.234", "decimal", "comma", [("Ann Lee", 1234)]),
        ('name,rating\nAnn Lee,"1,234"', "decimal", "comma", [("Ann Lee", 1.234)]),
        (xlsx(A=[["name"], ["Ann Lee"]], B=ROWS), "sheet", "B", READ),
        ("Ann Lee,12\nBo Kim,7", "columns", {0: "name", 1: "rating"}, [("Ann Lee", 12), ("Bo Kim", 7)]),
        ("name,name\nAnn Lee,Bo Kim", "columns", {1: "partner_name"}, [("Ann Lee / Bo Kim", None)]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_ambiguous_file_is_refused_until_an_option_settles_it(content, setting, answer, read):
    with pytest.raises(SheetError) as refusal:
        entries(content)
    assert refusal.value.setting == setting
    assert rated(content, **{setting: answer}) == read


def test_the_rest_of_a_column_settles_a_number_or_a_date():
    assert column("number", "1.234", "12,5") == [1234, 12.5]
    assert column("number", "1.234", "−0.125", "4½", "１２．５") == [1.234, -0.125, 4.5, 12.5]
    assert column("date", "01/02/2024", "25/02/2024")[0] == datetime.date(2024, 2, 1)
    assert column("date", "01/02/2024", "02/25/2024")[0] == datetime.date(2024, 1, 2)
    with pytest.raises(SheetError, match="“01/02/2024” could be 2 January or 1 February"):
        column("date", "01/02/2024")
    assert column("date", "01/02/2024", dates="day-first") == [datetime.date(2024, 2, 1)]


def test_dates_are_read_in_their_usual_spellings():
    spellings = ["2024-06-15", "2024/6/15 9:15:02", "2024-06-15T09:15:00Z", "20240615", "15.06.24", "45458"]
    spellings += ["15-Jun-24", "Saturday, June 15th, 2024", "15 juin 2024", "6/15/2024 9:15 AM"]
    assert set(column("date", *spellings)) == {datetime.date(2024, 6, 15)}
    book = Source("results.xlsx", xlsx(A=[["date"], [datetime.date(2024, 2, 1)]]))
    assert read_table(book, [Field("date")]).records[0].date("date") == datetime.date(2024, 2, 1)


def test_what_was_left_out_is_said():
    notes = read_entry_list(Source("list.csv", "Open\nname,lunch\nAnn Lee,soup\nTotal,1")).table.notes
    assert list(map(str, notes)) == [
        "The headings are in row 2. What stands above them was left out.",
        "A total in row 4 was left out.",
        "Columns not used: lunch.",
    ]


def test_a_formula_that_failed_is_mentioned():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "rating"])
        sheet.write(1, 0, "Ann Lee")
        sheet.write_formula(1, 1, "=1/0", None, "#DIV/0!")
    found = read_entry_list(Source("list.xlsx", content.getvalue()))
    assert found.entries[0].rating is None
    assert "read as empty cells" in str(found.table.notes[0])


def packed_zeros():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101 * 1024 * 1024))
    return content.getvalue()


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b"a" * (20 * 1024 * 1024 + 1), "20 MB"),
        (lambda: b"a\n" * 100_002, "100,000 rows"),
        (lambda: b"name" + b",a" * 600, "500 columns"),
        (packed_zeros, "100 MB"),
        (lambda: xlsx(A={(0, 0): "name", (1_048_575, 16_383): "far"}), "100,000 rows"),
        (lambda: ods([["Ann Lee"]], repeats=200_000), "100,000 rows"),
    ],
)
def test_a_file_past_a_limit_is_refused(make, limit):
    with pytest.raises(SheetError, match=limit):
        entries(make())


def read_or_refuse(content):
    with suppress(SheetError):
        found = read_entry_list(Source("any", content))
        assert found.entries or found.faults
        assert all(entry.name.strip() for entry in found.entries)
        for record in found.table.records:
            with suppress(SheetError):
                assert isinstance(record.date("note"), datetime.date | None)


@given(st.binary() | st.text().map(str.encode))
def test_arbitrary_bytes_give_a_table_or_a_refusal(content):
    read_or_refuse(content)


@pytest.mark.parametrize("fault", ["raise ImportError('DLL load failed')", "import os; os._exit(70)"])
def test_a_workbook_is_not_called_damaged_when_its_reader_fails_to_load(monkeypatch, tmp_path, fault):
    (tmp_path / "python_calamine.py").write_text(fault)
    start = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import tournaments.sheets.unpack"
    monkeypatch.setattr("tournaments.sheets.workbooks._UNPACK", [sys.executable, "-c", start])
    with pytest.raises(
        SheetError, match=r"reads workbooks does not start.*(DLL load failed|70).*save it as CSV"
    ):
        read_workbook("list.xlsx", xlsx(A=ROWS))


def test_damaged_files_give_a_table_or_a_refusal():
    rng = random.Random(1)
    text = b"name,rating,number,tier,paid,note\nAnn Lee,1512.5,1,2,yes,15/06/2024\nBo Kim,-3e2,2,,$5,1 May 24"
    pieces = [*(bytes([n]) for n in range(256)), *(each.encode() for each in '",;\t\n\r./-09½²٣ ' * 30)]
    for sound in [text] * 600 + [SAVED["xlsx"], SAVED["ods"]] * 4:
        content = bytearray(sound)
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(content))
            content[at : at + rng.randint(0, 1)] = rng.choice(pieces)
        read_or_refuse(bytes(content))
