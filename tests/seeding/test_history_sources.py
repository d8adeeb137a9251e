"""Past results from several sources: divisions wherever they are named, and the NCA's data."""

import datetime
import json
from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from seeding.ratings.engine.history import PastEvent, PastResult, merged
from seeding.ratings.services.history import import_history, imported_events, preview_history
from seeding.ratings.services.history_files import read_history
from seeding.ratings.services.nca_files import history_source
from seeding.ratings.services.strength import event_strengths
from seeding.ratings.services.tier_criteria import set_criteria, wcc_criteria
from tests.builders import build
from tests.builders.build import ACTOR
from tests.harness.chromium import look_over
from tournaments.sheets import SheetError, Source

NAMES = ["Ann Lee", "Bo Kim", "Zoë Côté", "Di Ross", "Ed Fox", "Flo Gray"]
TOURNAMENTS = [
    dict(
        zip(
            ("id", "event_name", "tournament_group", "tournament_format", "tournament_date", "fsi"),
            row,
            strict=True,
        )
    )
    for row in [
        (1, "WCC Singles 2026", "NCA", "singles", "2026-06-06", 1.3),
        (2, "WCC Singles REC 2026", "NCA REC", "singles", "2026-06-06", 0.6),
        (3, "Harbour Doubles", "NCA", "doubles", "2026-09-12", 1.1),
        (4, "Village Cup", "UK", "singles", "2026-10-03", 0.8),
    ]
]
POINTS = [
    *({"tournament_id": 1, "player": name, "place": n, "field_size": 12} for n, name in enumerate(NAMES, 1)),
    {"tournament_id": 2, "player": "Gus Hill", "place": 1},
    *(
        {"tournament_id": 3, "player": name, "place": 1, "team_key": f"t{n // 2}"}
        for n, name in enumerate(NAMES[:4])
    ),
    {"tournament_id": 4, "player": "Ann Lee", "place": 2},
]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tournaments.json").write_text(json.dumps(TOURNAMENTS), encoding="utf-8-sig")
    (tmp_path / "event_points.json").write_text(
        json.dumps(POINTS, ensure_ascii=False, indent=1), encoding="utf-16"
    )
    return tmp_path


def kinds(text, about=None):
    events = read_history(Source("results.csv", text), about).events
    return [(each.division, each.category, each.players) for each in events]


@pytest.mark.parametrize(
    ("heading", "start"),
    [
        ("Date,Tournament,Category", "2026-06-06,Rec Centre Open,"),
        ("Date,Tournament,Event", "2026-06-06,Summer Open,"),
        ("Date,Tournament,Division", "2026-06-06,Summer Open,"),
        ("Date,Event", "2026-06-06,Summer Open "),
        ("Category", ""),
    ],
)
def test_a_division_stays_apart_whichever_column_names_it(heading, start):
    rows = ["Singles,Ann Lee", "Rec Singles,Bo Kim", "Junior Singles,Cy Dunn", "Cue Doubles,Di Ross / Ed Fox"]
    rows += ["Recreational Cue Doubles,Flo Gray / Gus Hill", "Seniors,Hal Voss"]
    text = "\n".join([f"{heading},Player,Rank", *(f"{start}{row},1" for row in rows)])
    assert kinds(text, PastEvent("Summer Open", datetime.date(2026, 6, 6), ())) == [
        ("competitive", "singles", ["Ann Lee"]),
        ("recreational", "singles", ["Bo Kim"]),
        ("youth", "singles", ["Cy Dunn"]),
        ("cues", "doubles", ["Di Ross", "Ed Fox"]),
        ("cues", "doubles", ["Flo Gray", "Gus Hill"]),
        ("competitive", "singles", ["Hal Voss"]),
    ]


@pytest.mark.parametrize("name", ["", "tournaments.json", "event_points.json"])
def test_the_ncas_data_is_read_from_its_folder_or_either_file(folder, name):
    singles, rec, doubles, _cup = read_history(history_source(str(folder / name))).events
    assert (singles.players, singles.size, rec.division) == (NAMES, 6, "recreational")
    assert doubles.places == [(("Ann Lee", "Bo Kim"), 1), (("Zoë Côté", "Di Ross"), 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps(POINTS), "lacks tournaments.json"),
        (json.dumps(TOURNAMENTS), "lacks event_points.json"),
        (json.dumps(TOURNAMENTS)[:-9], "damaged or cut short"),
        (
            json.dumps({"a": TOURNAMENTS, "b": [POINTS[0] | {"id": 7, "place": "x"}]}),
            "“place” is wrong .* id 7",
        ),
    ],
    ids=range(4),
)
def test_faulty_data_of_the_ncas_is_refused_with_its_cause(text, cause):
    with pytest.raises(SheetError, match=cause):
        read_history(Source("data.json", text))


def test_the_ncas_files_are_imported_with_classes_that_can_be_changed(visit, organiser, event, folder):
    organisation = event.tournament.organisation
    page = visit(reverse("seeding:import_history", args=[organisation.pk]), user=organiser)
    page.get_by_text("The NCA’s ranking data").click()
    for name in ("tournaments.json", "event_points.json"):
        page.get_by_label(name).set_input_files(folder / name)
    look_over(page, "nca-files")
    page.get_by_role("button", name="Read both files").click()
    expect(page.get_by_label("Class of Harbour Doubles")).to_have_value("NCA Tier 1")
    page.get_by_label("Class of Harbour Doubles").fill("nca tier 2")
    look_over(page, "nca-preview")
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_text("Imported 4 events")).to_be_visible()

    assert [each.event_class for each in imported_events(organisation).values()] == [
        "WCC",
        "WCC",
        "NCA Tier 2",
        "",
    ]
    build.entrants(event, ["Bo Kim", "Gus Hill"])
    set_criteria(event, ACTOR, wcc_criteria(event).criteria)
    assert [(each.criterion, each.reason) for each in event_strengths(event).values()] == [
        (1, "2nd at WCC Singles 2026, June 2026"),
        (
            None,
            "1 past result, most recently 1st in the Recreational Singles at WCC Singles REC 2026, June 2026",
        ),
    ]


def placed(name, names, day=6):
    results = tuple(PastResult((each,), place) for place, each in enumerate(names, 1))
    return PastEvent(name, datetime.date(2026, 6, day), results)


def test_an_event_that_two_sources_hold_counts_once_with_the_best_of_both():
    scores = tuple(PastResult((name,), None, "a", 5, 20) for name in NAMES)
    top_four = placed("WCC", NAMES[:4])
    [event] = merged([replace(top_four, results=top_four.results + scores), placed("Worlds", NAMES, 7)], [])
    assert (len(event.places), len(event.results)) == (6, 12)


def test_two_events_of_one_day_with_the_same_players_both_count():
    assert len(merged([placed("Morning", NAMES), placed("Evening", NAMES[1:] + NAMES[:1])], [])) == 2


def test_the_preview_says_which_event_is_on_record_from_another_source(tournament):
    known = placed("Worlds", NAMES)
    import_history(tournament.organisation, ACTOR, [known], file_name="results.csv")
    [incoming] = preview_history(tournament.organisation, [placed("Singles 2026", NAMES)])
    assert (incoming.status, incoming.also_known_as) == ("new", "Worlds")
