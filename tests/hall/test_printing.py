import io
import re
from itertools import chain

import pytest
from django.urls import reverse
from pypdf import PdfReader

from hall.connecting.services import confirm_address
from tests.builders import build, pools
from tests.builders.rotations import drawn_rotation, rotation_in_play
from tests.harness.chromium import screenshot
from tournaments.models import Entrant, Player

TEAM = "The Łódź and Győr Friendly Society of Flickers and Keen Twenty Hunters"
# A card that is out of view has to be laid out before it can be measured.
OVERFLOWING = """cards => {
    for (const card of cards) card.style.contentVisibility = "visible";
    return cards.filter(card => card.scrollHeight > card.clientHeight + 1).length;
}"""


def sheets(page, paper):
    return PdfReader(io.BytesIO(page.pdf(format=paper))).pages


def letters_on(sheet):
    return "".join(sheet.extract_text().split())


def test_the_cards_of_four_hundred_come_out_whole_on_letter_and_a4(visit, organiser, client, tournament):
    assert len(TEAM) == 70
    stage = drawn_rotation(build.event(tournament, category="doubles", last_table=200), 400, games=4)
    Entrant.objects.filter(number=400).update(number=1004, team_name=TEAM)
    confirm_address(tournament, build.ACTOR, "192.168.1.20")
    cards = reverse("hall:print_cards", args=[stage.pk])
    client.force_login(organiser)
    assert client.get(cards).text.count('class="qr"') == 400

    # Printing is slow, and each sheet is laid out by itself.
    pairs = [["1", "2"], ["99", "100"], ["201", "202"], ["399", "1004"]]
    page = visit(f"{cards}?numbers={','.join(chain(*pairs))}", user=organiser)
    assert page.locator(".scorecard").evaluate_all(OVERFLOWING) == 0
    for paper in ("Letter", "A4"):
        texts = [letters_on(sheet) for sheet in sheets(page, paper)]
        assert [re.findall(r"#(\d+)First.*?Allgames.*?yournextgame", text) for text in texts] == pairs
        assert TEAM.replace(" ", "") in texts[-1]


def test_the_fullest_rotation_card_fits_on_half_a_sheet(visit, organiser, tournament):
    stage = rotation_in_play(build.event(tournament, category="doubles"), 24, games=12)
    Entrant.objects.update(team_name=TEAM)
    Player.objects.update(town="Kitchener-Waterloo")
    confirm_address(tournament, build.ACTOR, "192.168.1.20")
    page = visit(reverse("hall:print_cards", args=[stage.pk]) + "?numbers=1,2&tables=every", user=organiser)
    assert page.locator(".scorecard").evaluate_all(OVERFLOWING) == 0
    [sheet] = sheets(page, "Letter")
    assert letters_on(sheet).count("Whiteskipsatable") == 2


@pytest.mark.parametrize(("size", "twice", "count"), [(14, False, 2), (16, True, 4)])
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
    assert "Signout" not in letters_on(sheets(page, "A4")[0])
    page.get_by_text("Noted as printed").wait_for()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Print", exact=True).click()
    page.get_by_text("Worth printing now").wait_for()
    assert page.locator(".suggestions h3").all_inner_texts() == ["Seating list", "Table signs"]
