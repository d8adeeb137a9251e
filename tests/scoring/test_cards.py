import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

HEADER = (
    "Tournament,Stage,Pool,StageGame,Player,Opponent,Pts/20s,Total,Round1,Round2,Round3,Round4,Round5,Round6"
)


def card(player, opponent, points, twenties="0,0,0,0,0", game=1, stage="Prelim", tournament="Open"):
    """Points and 20s are the total and then the rounds."""
    start = f"{tournament},{stage},A,{game},{player},{opponent}"
    return f"{start},Pts,{points}\n{start},20s,{twenties}"


ANN = card("Ann Lee", "Bo Kim", "6,2,2,0,2", "5,1,2,0,2")
BO = card("Bo Kim", "Ann Lee", "2,0,0,2,0", "3,0,0,3,0")
BOTH_COUNTED = [("Ann Lee", 1, 6, 5), ("Bo Kim", 1, 2, 3)]


@pytest.fixture
def run(tmp_path):
    def run(*cards, options=("--json",)):
        path, out = tmp_path / "cards.csv", StringIO()
        path.write_text("\n".join([HEADER, *cards]), encoding="utf-8")
        call_command("standings", path, *options, stdout=out, stderr=StringIO())
        return json.loads(out.getvalue()) if "--json" in options else out.getvalue()

    return run


def figures(answer, pool=0):
    return [
        (row["name"], row["games"], row["points"], row["twenties"])
        for row in answer["pools"][pool]["standings"]
    ]


def warned(answer):
    return [(warning["row"], warning["column"]) for warning in answer["warnings"]]


def test_each_card_gives_its_own_twenties(run):
    answer = run(ANN, BO)
    assert (figures(answer), answer["warnings"]) == (BOTH_COUNTED, [])


def test_stray_punctuation_does_not_split_an_event(run):
    answer = run(ANN, BO.replace("Open,Prelim", "Open.,prelim."))
    assert (figures(answer), answer["warnings"]) == (BOTH_COUNTED, [])


def test_cards_that_disagree_on_a_round_count_for_neither_side(run):
    cards = ANN, card("Bo Kim", "Ann Lee", "2,2,0,0,0")
    answer = run(*cards)
    assert answer["pools"][0]["disputes"] == [{"game": 1, "names": ["Ann Lee", "Bo Kim"], "rows": [2, 4]}]
    assert figures(answer) == [("Ann Lee", 0, 0, 0), ("Bo Kim", 0, 0, 0)]
    assert "game 1, Ann Lee v Bo Kim (rows 2 and 4)" in run(*cards, options=())


@pytest.mark.parametrize(("total", "disputes"), [("2", 0), ("3", 1), ("4", 1)])
def test_a_card_with_only_a_total_is_held_to_the_total(run, total, disputes):
    for first in (ANN, card("Ann Lee", "Bo Kim", "6", "5")):
        assert len(run(first, card("Bo Kim", "Ann Lee", total, "3"))["pools"][0]["disputes"]) == disputes


@pytest.mark.parametrize(
    ("cards", "warning"),
    [
        ((ANN.replace("Pts,6", "Pts,4"), BO), (2, "Total")),
        ((ANN.replace("Bo Kim", "Bo Kym"), BO), (2, "Opponent")),
        ((ANN, BO.replace("Ann Lee", "Anne Lee")), (4, "Opponent")),
        ((ANN, BO.replace("A,1,", "A,7,")), (4, "StageGame")),
        ((ANN, BO, BO.splitlines()[0]), (6, "Player")),
    ],
    ids=["wrong total", "misspelt on the first card", "misspelt on the second", "wrong game", "repeated row"],
)
def test_a_slip_is_reported_by_row_and_the_game_counts_once(run, cards, warning):
    answer = run(*cards)
    assert (figures(answer), warned(answer)) == (BOTH_COUNTED, [warning])


def test_a_lone_card_counts_with_a_warning(run):
    answer = run(ANN)
    assert (figures(answer), warned(answer)) == (
        [("Ann Lee", 1, 6, 5), ("Bo Kim", 1, 2, 0)],
        [(2, "Opponent")],
    )


def test_more_twenties_than_discs_are_reported(run):
    assert warned(run(ANN.replace("5,1,2,0,2", "12,1,9,0,2"), BO)) == [(3, "Round2")]


def test_partners_may_be_written_in_either_order(run):
    answer = run(card("Ann/Al", "Bo/Bea", "6", "40"), card("Bea / Bo", "al/ann", "2", "3"))
    assert (figures(answer), warned(answer)) == ([("Ann / Al", 1, 6, 40), ("Bea / Bo", 1, 2, 3)], [])


def test_races_are_read_by_rounds_or_by_totals(run):
    answer = run(
        card("Ann", "Bo", "9,2,2,2,0,2,1", stage="Semifinal"),
        card("Bo", "Ann", "3,0,0,0,2,0,1", stage="Semifinal"),
        card("Ann", "Cy", "11", "30", stage="Final"),
        card("Cy", "Ann", "7", "28", stage="Final"),
    )
    assert [figures(answer, pool)[0] for pool in (0, 1)] == [("Ann", 1, 9, 0), ("Ann", 1, 11, 30)]


def test_several_events_in_one_file_are_kept_apart(run):
    answer = run(ANN, BO, ANN.replace("Open", "Cup"), BO.replace("Open", "Cup"))
    assert [pool["event"] for pool in answer["pools"]] == ["Open", "Cup"]
    assert figures(answer, 1) == BOTH_COUNTED


@pytest.mark.parametrize(
    ("cards", "options", "message"),
    [
        (
            (ANN.replace("6,2,2", "6,two,2"), BO),
            (),
            "cards.csv, row 2, column “Round1”: “two” is not a number",
        ),
        ((ANN, ANN.replace("6,2,2,0,2", "8,2,2,2,2")), (), "row 4.*other figures for game 1 in row 2"),
        ((ANN, BO), ("--tiebreaks", "points,luck"), "no criterion “luck”"),
    ],
)
def test_bad_input_ends_with_status_two_and_the_cause(run, cards, options, message):
    with pytest.raises(CommandError, match=message) as failure:
        run(*cards, options=options)
    assert failure.value.returncode == 2


ANN_AGAIN = card("Ann Lee", "Bo Kim", "1,0,0,0,1", game="")
BO_AGAIN = card("Bo Kim", "Ann Lee", "7,2,2,2,1", game="")


@pytest.mark.parametrize("blanked", [[], [0], [0, 1]])
def test_missing_game_numbers_are_worked_out_even_where_two_meet_twice(run, blanked):
    ann, bo = (text.replace(",A,1,", ",A,,") if n in blanked else text for n, text in enumerate([ANN, BO]))
    answer = run(ann, ANN_AGAIN, bo, BO_AGAIN)
    assert (figures(answer), warned(answer)) == ([("Bo Kim", 2, 9, 3), ("Ann Lee", 2, 7, 5)], [])


def test_a_misspelt_name_on_an_unnumbered_card_does_not_count_its_game_twice(run):
    answer = run(ANN_AGAIN.replace("Bo Kim", "Bo Kym"), BO_AGAIN)
    assert (figures(answer), warned(answer)) == (
        [("Bo Kim", 1, 7, 0), ("Ann Lee", 1, 1, 0)],
        [(2, "Opponent")],
    )


def test_one_event_is_read_whatever_is_wrong_with_another(run):
    broken = card("Cy Dunn", "Di Ross", "six", tournament="Winter Cup")
    assert figures(run(ANN, broken, BO, options=["--json", "--event", "open"])) == BOTH_COUNTED
    with pytest.raises(CommandError, match="just one of its events: “Open”, “Winter Cup”"):
        run(ANN, broken, BO, options=["--event", "summer"])
