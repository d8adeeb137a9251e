import io
import json

import pytest
from django.core.management import CommandError, call_command

FIELD = "name,rating\nAnn Lee,5\nBo Kim,4\nZoë Côté,3\nPat Morrow,2\nPat Morrow,1\nCy Dunn / Di Ross,0\n"


@pytest.fixture
def seat(tmp_path):
    def seat(entrants, *options, absent=None, history=None):
        arguments = ["--games", "2", "--seed", "1", *options]
        (tmp_path / "entrants.csv").write_text(entrants, encoding="utf-8")
        for option, text in (("absent", absent), ("history", history)):
            if text is not None:
                (tmp_path / f"{option}.txt").write_text(text, encoding="utf-8")
                arguments += [f"--{option}", tmp_path / f"{option}.txt"]
        out = io.StringIO()
        call_command("seat", tmp_path / "entrants.csv", *arguments, stdout=out, stderr=io.StringIO())
        return json.loads(out.getvalue()) if "--json" in options else out.getvalue()

    return seat


def numbers(answer):
    return {each["number"] for each in answer["seats"]}


def test_pinned_seats_give_their_games_with_numbers_and_an_empty_seat(seat):
    answer = seat("name,table,moves\nAnn Lee,1,up\nBo Kim,1,down\nCy Dunn,2,up\n", "--json")
    assert answer["tables"] == 2
    assert answer["seats"][0] == {
        "number": 1,
        "name": "Ann Lee",
        "table": 1,
        "moves": "up",
        "tier": None,
        "rating": None,
    }
    assert [(g["game"], g["table"], g["up"], g["down"], g["up_number"]) for g in answer["games"]] == [
        (1, 1, "Ann Lee", "Bo Kim", 1),
        (1, 2, "Cy Dunn", None, 3),
        (2, 1, "Cy Dunn", "Bo Kim", 3),
        (2, 2, "Ann Lee", None, 1),
    ]


def test_the_table_gives_the_seed_and_the_moves_to_read_aloud(seat):
    text = seat("name,table,moves\nAnn,1,up\nBo,1,down\nCy,2,up\nDi,2,down\nEd,3,up\n", absent="Bo")
    assert "Seed: 1." in text
    assert "    1  Ann (#1)  Ed (#5)" in text
    assert "Ed (#5): table 3 up to table 1 down" in text


@pytest.mark.parametrize(
    ("listing", "absent"),
    [
        ("", set()),
        ("name\n", set()),
        ("\ufeffzoe cote\r\n\r\n#5\r\n", {3, 5}),
        ("Lee, Ann\nPat Morrow (#4)\n", {1, 4}),
        ("No-shows\n2\n2\n", {2}),
        ("Number,Name\n5,Pat Morrow\n", {5}),
        ("Di Ross & Cy Dunn\n", {6}),
        ("Di Ross\n", {6}),
        ("1\n2\n3\n4\n5\n6\n", {1, 2, 3, 4, 5, 6}),
    ],
)
def test_no_shows_are_found_as_people_write_them(seat, listing, absent):
    assert numbers(seat(FIELD, "--json", absent=listing)) == set(range(1, 7)) - absent


def test_only_confirmed_entries_are_seated_and_numbers_in_the_file_are_kept(seat):
    entrants = "no,name,status\n1,Ann,\n,Bo,\n9,Cy,waitlisted\n7,Di,confirmed\n"
    assert numbers(seat(entrants, "--json")) == {1, 2, 7}


def test_past_results_rate_a_list_of_names(seat):
    history = "Date,Event,Player,Place\n" + "".join(
        f"2026-05-01,Elmira Open,{name},{place}\n"
        for place, name in enumerate(["Cy Dunn", "Bo Kim", "Ann Lee"], 1)
    )
    answer = seat("Ann Lee\nBo Kim\nCy Dunn\nDi Ross\n", "--json", "--on", "2026-06-01", history=history)
    ratings = {each["name"]: each["rating"] for each in answer["seats"]}
    assert ratings["Cy Dunn"] > ratings["Bo Kim"] > ratings["Ann Lee"]
    assert [each["tier"] for each in answer["seats"] if each["name"] == "Di Ross"] == [None]


@pytest.mark.parametrize(
    ("entrants", "absent", "message"),
    [
        (FIELD, "Bo Kim\nPat Morrow\n", "absent.txt, row 2: “Pat Morrow” could be entrant 4 or 5"),
        (FIELD, "Anne Lee\n", "row 1: “Anne Lee” is not the name or number of an entrant. Is it Ann Lee?"),
        (
            "name,table,moves\nAnn,1,up\nBo,1,up\nCy,,\n",
            None,
            "row 3, column “table”: “1” moving up is already",
        ),
        (
            "name,table,moves\nAnn,7,up\nBo,,\nCy,,\n",
            None,
            "row 2, column “table”: “7” is beyond the last table",
        ),
        ("name,table\nAnn,1\nBo,\nCy,\n", None, "row 2, column “table”: “1” needs “up” or “down”"),
        ("number,name\n4,Ann\n4,Bo\n5,Cy\n", None, "row 3, column “number”: “4” is also the number in row 2"),
        ("Ann Lee\nBo Kim\n", None, "entrants.csv: 2 entrants cannot play 2 games"),
    ],
)
def test_bad_input_ends_with_status_2_and_names_the_place_and_cause(seat, entrants, absent, message):
    with pytest.raises(CommandError) as refused:
        seat(entrants, absent=absent)
    assert refused.value.returncode == 2
    assert message in str(refused.value)
