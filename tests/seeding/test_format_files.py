import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from play.advancing.services.stage_draws import draw_stage
from seeding.formats.engine.presets import PRESETS
from seeding.formats.services.files import read_format, write_format
from seeding.formats.services.stages import apply_format, format_of
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.editor import typed
from tests.builders.real_formats import HAMILTON
from tests.harness.chromium import screenshot
from tests.seeding.any_format import any_format

CLUB_NIGHT = PRESETS["club-night"].format
POOLS = {"name": "Café pools", "kind": "pools"}


def text(**changes):
    document = {"format": "twenties-format", "version": 1, "stages": [POOLS]} | changes
    return json.dumps(document, indent=1, ensure_ascii=False)


def editor(event):
    return reverse("seeding:format", args=[event.pk])


def load(client, event, content, format=CLUB_NIGHT, **fields):
    file = SimpleUploadedFile("tour.json", content.encode() if isinstance(content, str) else content)
    return client.post(editor(event), typed(format, load_file="", file=file, **fields))


def test_any_format_is_read_as_it_was_written(event):
    for format in (*(each.format for each in PRESETS.values()), *map(any_format, range(20))):
        apply_format(event, format, ACTOR)
        assert read_format(write_format(event)).format == format


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_have_been_through_notepad(encoding):
    assert read_format(text().replace("\n", "\r\n").encode(encoding)).format[0].name == "Café pools"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "file is empty"),
        (b"\x1f\x8b\x08\xff", "This is not a format file"),
        ("name,club\nAnn,Elmira", "This is not a format file"),
        ("[" * 100_000, "This is not a format file"),
        (" " * 300_000, "those are under 256 kB"),
        (text()[:-9], "cut short or mistyped at line 7"),
        (text().encode("cp1252"), "Save it again as UTF-8"),
        (text(version=2, stages="anything"), "made by a newer version"),
        (text(version=None), "version: This field may not be null"),
        (text(stages=[]), "A format has from 1 to 8 stages"),
        (text(stages=[POOLS, POOLS | {"games": "ten"}]), "stages › 2 › games: A valid integer is required"),
        (text(stages=[POOLS | {"lives": 2}]), "stages › 1 › lives: There is no such setting"),
        (text(stages=[POOLS | {"page": True}]), "“page” has no effect in round-robin pools"),
        (text(stages=[POOLS | {"by_flight": [7]}]), "stages › 1 › by_flight › 1: Invalid data"),
        (text(house_rules={"first_table": 3}), "house_rules › first_table: There is no such setting"),
        (text(house_rules={"forfeit_points": 41}), "forfeit_points: Ensure this value is less than"),
        (text().replace('"kind"', '"name"'), "“name” is given twice"),
        (text().replace('"kind"', r'"kind": "pools", "\ud800"'), "There is no such setting"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_file_gets_its_cause_and_changes_nothing(organiser_client, event, content, message):
    apply_format(event, HAMILTON, ACTOR)
    page = load(organiser_client, event, content, **{"form-0-name": "Not saved yet"})
    assert message in page.text
    assert 'value="Not saved yet"' in page.text
    assert format_of(event) == HAMILTON


def test_a_house_rule_that_is_fixed_by_now_keeps_the_stages_from_being_saved_too(organiser_client, event):
    build.entrants(event, 8)
    draw_stage(apply_format(event, CLUB_NIGHT, ACTOR)[0], ACTOR)
    final = {"name": "Final", "kind": "knockout"}
    page = load(
        organiser_client, event, text(stages=[POOLS, final], house_rules={"rule_set": "club"}), (), drawn=1
    )
    assert "The stages that are drawn stay as they are" in page.text
    later = page.context["forecast"].estimate.format[1:]

    sent = typed(later, drawn=1, save="")
    page = organiser_client.post(editor(event), sent | {"house_rules": page.context["house_rules"]})
    assert "The rules cannot change once a draw is published" in page.text
    assert format_of(event) == CLUB_NIGHT
    organiser_client.post(editor(event), sent)
    event.refresh_from_db()
    assert (format_of(event), event.rule_set) == (CLUB_NIGHT + later, "tournament")


def test_a_tour_sends_its_format_and_house_rules_to_a_host(visit, organiser, tournament, tmp_path):
    tour = build.event(tournament, name="Tour", forfeit_points=6, missed_games_ignored=True)
    apply_format(tour, HAMILTON, ACTOR)
    page = visit(editor(tour), user=organiser)
    page.get_by_text("Send or load a format file").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the saved format").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)

    host = build.event(build.tournament(organiser))
    page.goto(editor(host))
    page.get_by_text("Send or load a format file").click()
    page.get_by_label("Format file").set_input_files(tmp_path / "spring-open-tour-format.json")
    page.get_by_role("button", name="Open the file").click()
    expect(page.locator("#house-rules li")).to_have_text(
        [
            "Points for a win by forfeit: 6 (now: All the game’s)",
            "Rank latecomers on the games they played: Yes (now: No)",
        ]
    )
    assert format_of(host) == ()
    page.locator("[name=entrants]").fill("42")
    expect(page.locator(".flow .prize")).to_have_text(["for 1st", "for 13th", "for 23rd", "for 33rd"])
    screenshot(page, "format-file")
    page.get_by_role("button", name="Save the format").click()
    expect(page.get_by_text("Saved the format.")).to_be_visible()
    host.refresh_from_db()
    assert (format_of(host), host.forfeit_points, host.missed_games_ignored) == (HAMILTON, 6, True)
