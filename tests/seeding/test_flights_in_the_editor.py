from dataclasses import replace

import pytest
from django.urls import reverse

from seeding.formats.engine.estimates import estimate
from seeding.formats.engine.formats import Fill, FormatError, Kind, StagePlan
from seeding.formats.engine.presets import PRESETS
from seeding.formats.engine.sentences import describe
from seeding.formats.forms.stages import StageFormSet
from seeding.formats.services.stages import format_of
from seeding.formats.views.picture import WIDTH, picture_of
from tests.builders.editor import typed
from tests.builders.real_formats import EUROPEAN_2018, HAMILTON, LONDON, OWEN_SOUND
from tests.seeding.any_format import any_format


def post(client, event, format, **fields):
    return client.post(reverse("seeding:format", args=[event.pk]), typed(format, **fields))


def test_the_editor_keeps_every_setting_of_any_format():
    for format in (OWEN_SOUND, HAMILTON, LONDON, EUROPEAN_2018, *map(any_format, range(40))):
        stages = StageFormSet(typed(format))
        assert all(stage.is_valid() for stage in stages)
        assert tuple(stage.plan() for stage in stages) == format


@pytest.mark.parametrize(
    ("sizes", "saved"), [("12, 10", (12, 10, 10, 10)), ("9 9, 8 and 7", (9, 9, 8, 7)), ("", ())]
)
def test_sizes_are_typed_as_they_are_said(organiser_client, event, sizes, saved):
    post(organiser_client, event, HAMILTON, save="", **{"form-1-sizes": sizes})
    assert format_of(event)[1].sizes == saved


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"form-1-sizes": "9, 9, 8, 8, 8"}, "There are 5 sizes for 4"),
        ({"form-1-sizes": "9-13"}, "Give numbers from 2 to 1000"),
        ({"form-2-flight-0-own_count": "four"}, "How many play in this flight: Enter a whole number"),
        ({"form-2-final-points": ""}, "Playoffs: a race is to at least 1 point"),
        ({"form-1-take": "nobody"}, "Also choose a bracket for each pool"),
        ({"form-1-fill": "snake"}, "flights can play on only from pools filled in blocks"),
    ],
)
def test_a_fault_in_flights_is_named_and_their_sentences_stay(organiser_client, event, fields, message):
    page = post(organiser_client, event, HAMILTON, save="", **fields)
    assert message in page.text
    assert 'name="form-2-flight-0-own_take"' in page.text
    assert format_of(event) == ()


def test_a_flight_that_is_opened_and_left_alone_is_not_saved(organiser_client, event):
    page = post(organiser_client, event, HAMILTON, add_flight=2)
    assert [len(stage.flights) for stage in page.context["stages"]] == [0, 1, 2]
    opened = replace(HAMILTON[2], by_flight=(*HAMILTON[2].by_flight, {}, {}, {}, {}))
    post(organiser_client, event, (*HAMILTON[:2], opened), save="")
    assert format_of(event) == HAMILTON


def test_a_rule_for_a_round_that_is_not_played_is_pointed_out():
    swiss, brackets = PRESETS["european-open"].format
    (note,) = estimate((swiss, replace(brackets, quarterfinal=brackets.final, sizes=(4, 28))), 8, 9).notes[
        -1:
    ]
    assert "there are no quarterfinals" in str(note)


def test_each_flight_is_named_unless_others_are_left_over():
    a, b = "the top 4 go to a knockout (race to 9).", "In flight B, the top 4 go to a round robin."
    assert describe(LONDON[1], [4, 4]) == f"In flight A, {a} {b}"
    assert describe(LONDON[1], [4, 4, 4]) == f"{b} In each other flight, {a}"


def shown(format, entrants):
    picture = picture_of(estimate(format, entrants, 500), entrants)
    return [[([cell.size for cell in box.cells], box.prize) for box in row.boxes] for row in picture.rows]


def test_the_picture_shows_how_many_play_in_each_flight_and_for_which_place():
    assert shown(OWEN_SOUND, 26) == [
        [(["9", "9", "8"], "")],
        [(["9"], ""), (["9"], ""), (["8"], "")],
        [(["4"], ""), (["4"], "for 10th"), (["4"], "for 19th")],
        [(["2"], "for 1st")],
    ]
    assert shown(EUROPEAN_2018, 49)[1][:2] == [(["8", "8"], ""), (["7"], "for 17th")]


def test_many_pools_share_a_box():
    many = StagePlan("Pools", Kind.POOLS, pools=30)
    first, second = shown((many, replace(many, fill=Fill.BLOCKS)), 301)
    assert first == [(["30 × 10–11"], "")]
    assert second[-2:] == [(["10"], "for 32nd"), (["26 × 10"], "")]


def test_any_picture_fits_and_its_numbers_add_up():
    for seed in range(300):
        entrants = 2 + seed % 60
        try:
            found = estimate(any_format(seed), entrants, 50)
        except FormatError:
            continue
        for row, stage in zip(picture_of(found, entrants).rows, found.stages, strict=True):
            edges = [edge for box in row.boxes for edge in (box.x, box.x + box.width)]
            assert [0, *edges, WIDTH] == sorted([0, *edges, WIDTH]), seed
            assert sum(sum(box.sources.values()) for box in row.boxes) == stage.entrants, seed
