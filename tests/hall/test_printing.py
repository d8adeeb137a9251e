import io
import re

import pytest
from django.urls import reverse
from pypdf import PdfReader

from hall.services.hall_address import confirm_address
from tests import build, pools
from tests.chromium import screenshot
from tests.in_play import drawn_rotation
from tournaments.models import Entrant

TEAM = "The Łódź and Győr Friendly Society of Flickers and Keen Twenty Hunters"
OVERFLOWING = "cards => cards.filter(card => card.scrollHeight > card.clientHeight + 1).length"


def sheets(page, paper):
    """The text of each sheet, without its spaces."""
    return [
        "".join(sheet.extract_text().split()) for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages
    ]


def test_four_hundred_cards_come_out_whole_on_letter_and_a4(visit, organiser, tournament):
    assert len(TEAM) == 70
    event = build.event(tournament, category="doubles", last_table=200)
    stage = drawn_rotation(event, 400, games=10)
    Entrant.objects.filter(number=400).update(number=1004, team_name=TEAM)
    confirm_address(tournament, build.ACTOR, "192.168.1.20")
    page = visit(reverse("hall:print_cards", args=[stage.pk]), user=organiser)
    assert page.locator(".scorecard .qr").count() == 400
    assert page.locator(".scorecard").evaluate_all(OVERFLOWING) == 0
    for paper in ("Letter", "A4"):
        texts = sheets(page, paper)
        # Each card's top and foot are on the same sheet.
        assert [(text.count("Firsttable"), text.count("yournextgame.")) for text in texts] == [(2, 2)] * 200
        numbers = sorted(int(number) for text in texts for number in re.findall(r"#(\d+)First", text))
        assert numbers == [*range(1, 400), 1004]
        assert TEAM.replace(" ", "") in texts[-1]


@pytest.mark.parametrize(("size", "twice", "count"), [(12, False, 1), (14, False, 2), (16, True, 4)])
def test_long_schedules_and_long_names_fit_their_cards(visit, organiser, event, size, twice, count):
    stage, _entrants = pools.drawn(event, size, twice=twice)
    Entrant.objects.update(team_name=f"{TEAM} {TEAM}")
    page = visit(reverse("hall:print_cards", args=[stage.pk]) + "?numbers=1,2", user=organiser)
    assert page.locator(".scorecard").evaluate_all(OVERFLOWING) == 0
    assert len(sheets(page, "Letter")) == count


def test_printing_the_cards_takes_them_off_the_list_of_things_to_print(visit, organiser, event):
    drawn_rotation(event, 6)
    page = visit(reverse("hall:paper", args=[event.pk]), "phone", organiser, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator(".suggestions").get_by_role("link", name="Scorecards").click()
    page.wait_for_load_state()
    screenshot(page, "cards-phone")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert "Signout" not in "".join(sheets(page, "A4"))
    page.get_by_text("Noted as printed").wait_for()
    page.get_by_role("link", name="Print", exact=True).click()
    page.get_by_text("Worth printing now").wait_for()
    assert page.locator(".suggestions h3").all_inner_texts() == ["Seating list", "Table signs"]
