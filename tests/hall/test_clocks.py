"""The game clock."""

import datetime as dt
import re

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from hall.clocks.services import add_minute, pause_clock, reset_clock, set_game_length, start_clock
from hall.models import Clock, Screen
from hall.screens.services import add_screen
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.rotations import rotation_in_play
from tests.harness.chromium import screenshot
from tournaments.models import AuditEntry, Entrant

COUNT_TONES = """
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { window.tones++; start.call(this, when); };
"""


def reading():
    clock = Clock.objects.get()
    return clock.state, pytest.approx(clock.left.total_seconds(), abs=10)


def let_pass(seconds):
    Clock.objects.update(ends_at=F("ends_at") - dt.timedelta(seconds=seconds))


@pytest.mark.parametrize(("category", "seconds"), [("singles", 480), ("doubles", 780)])
def test_a_clock_starts_at_the_usual_length_of_a_game(tournament, category, seconds):
    start_clock(build.event(tournament, category=category), ACTOR)
    assert reading() == ("running", seconds)


def test_a_clock_pauses_takes_more_time_and_resets(event):
    start_clock(event, ACTOR)
    let_pass(100)
    pause_clock(event, ACTOR)
    assert reading() == ("paused", 380)
    add_minute(event, ACTOR)
    start_clock(event, ACTOR)
    assert reading() == ("running", 440)
    set_game_length(event, ACTOR, 10)
    assert reading() == ("running", 440)
    reset_clock(event, ACTOR)
    assert reading() == ("ready", 600)


def test_starting_twice_does_not_give_the_time_back(event):
    start_clock(event, ACTOR)
    let_pass(100)
    start_clock(event, ACTOR)
    assert reading() == ("running", 380)
    assert AuditEntry.objects.count() == 1


def test_after_the_end_a_minute_counts_from_now_and_a_start_is_a_whole_game(event):
    start_clock(event, ACTOR)
    let_pass(900)
    pause_clock(event, ACTOR)
    assert reading() == ("over", 0)
    add_minute(event, ACTOR)
    assert reading() == ("running", 60)
    let_pass(900)
    start_clock(event, ACTOR)
    assert reading() == ("running", 480)


@pytest.mark.parametrize("minutes", ["0", "100", "7.5", "soon", ""])
def test_an_impossible_length_is_refused(organiser_client, event, minutes):
    address = reverse("hall:control_clock", args=[event.pk])
    assert "from 1 to 99" in organiser_client.post(address, {"minutes": minutes}, follow=True).text
    assert not Clock.objects.exists()


def test_clocks_and_screens_leave_the_entrants_own_pages_alone(event, tournament):
    build.entrants(event, 4)
    for press in (start_clock, add_minute, pause_clock, reset_clock):
        press(event, ACTOR)
    add_screen(tournament, ACTOR)
    assert AuditEntry.objects.count() == 5
    assert set(Entrant.objects.values_list("revision", flat=True)) == {0}


def test_a_screen_and_a_pad_with_wrong_dates_agree_and_run_on_offline(front, open_page, organiser, event):
    rotation_in_play(event, 6)
    shown = Screen.objects.create(tournament=event.tournament, name="Stage", panels=["clock"])
    desk, pad = open_page(front.site, "laptop", organiser), open_page(front.site, "tablet", organiser)
    screen = open_page(front.site, "projector")
    screen.add_init_script(COUNT_TONES)
    for page, hours in ((screen, 5), (pad, -300)):
        page.add_init_script(f"{{ const now = Date.now; Date.now = () => now() + {hours} * 3600e3; }}")
    desk.goto(reverse("hall:event", args=[event.pk]))
    pad.goto(reverse("play:pad", args=[event.tournament_id]))
    screen.goto(reverse("hall:tv", args=[shown.pk]))
    screen.locator("main").click()
    faces = [page.locator("[data-clock]") for page in (screen, pad)]
    expect(faces[0]).to_contain_text("8:00")
    expect(faces[1]).to_be_hidden()

    desk.get_by_role("button", name="Start", exact=True).click()
    desk.get_by_role("button", name="Pause").click()
    expect(desk.locator(".clock")).to_have_attribute("data-state", "paused")
    for face in faces:
        # The time alone is not enough: a clock paused at once shows the same as one still running.
        expect(face).to_have_attribute("data-state", "paused")
        expect(face.get_by_role("timer")).to_have_text(desk.get_by_role("timer").inner_text())
    screenshot(desk, "clock-overview")
    screenshot(pad, "clock-pad")

    ends = timezone.now() + dt.timedelta(seconds=8)
    Clock.objects.update(paused_with=None, ends_at=ends)
    for face in faces:
        expect(face.get_by_role("timer")).to_have_text(re.compile(r"^0:0\d$"))
        face.page.context.set_offline(True)
    for face in faces:
        expect(face).to_have_attribute("data-state", "over")
        assert timezone.now() > ends - dt.timedelta(seconds=1)
    assert screen.evaluate("tones") > 0
