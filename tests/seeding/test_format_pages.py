import datetime
from dataclasses import replace

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from play.advancing.services.stage_draws import draw_stage
from seeding.formats.engine.formats import Intake, Take
from seeding.formats.engine.presets import PRESETS
from seeding.formats.engine.sentences import describe
from seeding.formats.services.stages import apply_format, format_of
from seeding.ratings.engine.tier_criteria import WCC_2025
from seeding.ratings.services.tier_criteria import CriteriaList, criteria_of, set_criteria
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.editor import typed
from tests.builders.scores import correct
from tests.builders.stages import FINAL_POOL, TOP_FOUR, entrant, falling, game_of, line_up, preliminary
from tests.harness.chromium import screenshot
from tournaments.models import Tournament

WCC = PRESETS["wcc-singles"].format


def editor(event):
    return reverse("seeding:format", args=[event.pk])


def test_a_stage_reads_as_a_sentence():
    assert describe(WCC[1], [8, 8]) == "The top 16 go to 2 pools of 8, split alternately."
    assert describe(PRESETS["nca-singles"].format[2]) == (
        "In each flight, the top 4 go to a knockout (race to 9; final: race to 11)."
    )


@pytest.mark.parametrize("key", PRESETS)
def test_the_editor_can_express_every_preset(organiser_client, event, key):
    organiser_client.post(editor(event), typed(PRESETS[key].format, save=""))
    assert format_of(event) == PRESETS[key].format


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"form-1-count": "1"}, "at least 2 must go through"),
        ({"form-0-games": "ten"}, "Games: Enter a whole number"),
        ({"form-2-shape": "page", "form-2-count": "5"}, "a Page playoff is for 4"),
    ],
)
def test_a_fault_is_named_and_what_was_typed_stays(organiser_client, event, fields, message):
    page = organiser_client.post(editor(event), typed(WCC, save="", **fields, **{"form-1-name": "Sweet 16"}))
    assert message in page.text
    assert 'value="Sweet 16"' in page.text
    assert format_of(event) == ()


@pytest.mark.parametrize(("name", "saved"), [("Round robin", "Swiss"), ("Evening", "Evening")])
def test_a_stage_named_for_its_kind_is_renamed_with_it(organiser_client, event, name, saved):
    changes = {"form-0-name": name, "form-0-kind": "swiss", "form-0-games": 4, "save": ""}
    answer = organiser_client.post(editor(event), typed(PRESETS["club-night"].format, **changes))
    assert (event.stages.get().name, answer.url) == (saved, reverse("hall:event", args=[event.pk]))


def test_a_kept_format_is_offered_only_within_its_organisation(organiser_client, tournament, event):
    edited = (replace(WCC[0], games=8), *WCC[1:])
    organiser_client.post(editor(event), typed(edited, keep="", keep_as="Elmira"))
    load = typed((), load="", start_from=tournament.organisation.saved_formats.get().pk)
    page = organiser_client.post(editor(build.event(tournament, name="Cues")), load)
    assert page.context["forecast"].estimate.format == edited

    stranger = build.user()
    organiser_client.force_login(stranger)
    page = organiser_client.post(editor(build.event(build.tournament(stranger))), load)
    assert "Choose a format to start from" in page.text


def test_later_stages_can_be_edited_once_the_first_is_drawn(organiser_client, event):
    first, _ = preliminary(event, falling(6), TOP_FOUR)
    organiser_client.post(
        editor(event), typed([replace(TOP_FOUR, pools=1)], drawn=1, save="", **{"form-0-count": 3})
    )
    assert first.pools.get().cuts == [3]


def test_a_copy_has_the_events_and_formats_at_the_same_time_of_day(organiser, organiser_client):
    old = build.tournament(organiser, name="Open 2027", time_zone="America/Toronto")
    event = build.event(old, starts_at=datetime.datetime(2027, 6, 5, 9, tzinfo=old.zone), closed_tables=[3])
    apply_format(event, WCC, ACTOR)
    set_criteria(event, ACTOR, WCC_2025, wildcards_after=2)
    build.entrants(event, 4)
    address = reverse("seeding:copy_tournament", args=[old.pk])
    assert 'value="Open 2028"' in organiser_client.get(address).text

    organiser_client.post(address, {"name": "Winter Open", "date": "2028-01-15"})
    copy = Tournament.objects.get(name="Winter Open").events.get()
    assert copy.starts_at == datetime.datetime(2028, 1, 15, 9, tzinfo=old.zone)
    assert (format_of(copy), copy.entrants.count(), copy.closed_tables) == (WCC, 0, [])
    assert criteria_of(copy) == CriteriaList(WCC_2025, wildcards_after=2)


def test_a_three_way_shootout_is_recorded_and_can_be_removed(organiser_client, event):
    first, final = preliminary(event, (9, 8, 7, 6, 6, 6), FINAL_POOL)
    ids = [entrant(first, number).pk for number in (4, 5, 6)]
    places = {f"place-{pk}": place for pk, place in zip(ids, (2, 2, 1), strict=True)}
    address, preview = (
        reverse("play:shootout", args=[first.pk]),
        reverse("play:advance", args=[final.pk]),
    )
    page = organiser_client.post(address, {"entrant": ids, "next": preview, **places}, follow=True)
    assert (page.context["preview"].ties, page.context["preview"].pools[0].qualifiers[3].entrant.number) == (
        [],
        6,
    )

    answer = organiser_client.post(address, {"remove": first.shootouts.get().pk, "next": "//elsewhere.test/"})
    assert (answer.url, first.shootouts.count()) == (reverse("play:current_draw", args=[event.pk]), 0)


def test_the_overview_leads_to_a_correction_and_its_page_settles_it(organiser_client, event):
    first, pools = preliminary(event, falling(6), TOP_FOUR)
    draw_stage(pools, ACTOR)
    correct(game_of(first, 1), (4, 4), (0, 29))
    address = reverse("play:corrections", args=[pools.pk])
    assert address in organiser_client.get(reverse("hall:event", args=[event.pk])).text

    effect = organiser_client.get(address).context["effect"]
    organiser_client.post(address, {"remedy": "swap", "fingerprint": effect.fingerprint})
    assert line_up(pools) == [[5, 3], [2, 4]]
    assert "Nothing waits for a decision" in organiser_client.get(address).text


def test_an_event_with_nobody_in_it_says_why_it_cannot_be_drawn(organiser_client, event):
    (stage,) = apply_format(event, PRESETS["club-night"].format, ACTOR)
    address = reverse("play:advance", args=[stage.pk])
    assert "needs at least 2 entrants" in organiser_client.get(address).text
    assert "needs at least 2 entrants" in organiser_client.post(address, {"reason": ""}).text


def test_an_organiser_edits_a_format_as_sentences_and_sees_what_it_takes(visit, organiser, event):
    build.entrants(event, 64)
    page = visit(reverse("seeding:format", args=[event.pk]), user=organiser)
    page.get_by_label("Start from").select_option(label="WCC singles")
    page.get_by_role("button", name="Load").click()
    forecast, pools = page.locator("#forecast"), page.locator(".plan").nth(1)
    expect(forecast).to_contain_text("The top 16 go to 2 pools of 8, split alternately.")
    expect(pools.get_by_label("Shape of the bracket")).to_be_hidden()
    screenshot(page, "format")

    pools.get_by_label("How many go through").fill("24")
    pools.get_by_label("Number of pools").fill("4")
    expect(forecast).to_contain_text("The top 24 go to 4 pools of 6")
    page.locator("[name=entrants]").fill("200")
    expect(forecast).to_contain_text("needs 100 tables, and the event has 64")
    page.get_by_role("button", name="Save the format").click()
    expect(page.get_by_text("Saved the format.")).to_be_visible()
    assert (format_of(event)[1].intake, format_of(event)[1].pools) == (Intake(Take.OVERALL, 24), 4)
