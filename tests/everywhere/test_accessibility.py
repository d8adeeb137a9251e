"""Every kind of page in a browser: axe, the keyboard, and the width of a small phone.

Each is opened on a phone, by night. If it has a style that no page before it had, its colours and controls
are checked again on a laptop, by day. THOROUGH=1 checks everything on every one in both ways.
"""

import re
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from tests.everywhere.visitors import VISITORS, Visitor, cookies_of
from tests.everywhere.world import THOROUGH
from tests.exchange.test_card_imports import GAMES, cards
from tests.harness.chromium import SIZES
from tournaments.models import Tournament, Upload

pytestmark = pytest.mark.sweep

SCRIPTS = "".join(Path(__file__).with_name(name).read_text() for name in ("keyboard.js", "axe.js"))
#: Those whose verdict changes with the colours.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
PAST_RESULTS = "date,event,player,place\n2026-01-10,Open,Ann Lee,1\n2026-01-10,Open,Cy Dun,2"


def _styles_of(answer):
    return set(" ".join(re.findall(r'(?:class="|/static/[^/]+/css/)([^"]+)"', answer.text)).split())


def _one_of_each_kind(answers):
    """Enough pages to show every template and every style. Short ones are quicker."""
    pages = [each for each in answers if "<html" in each.text and "Content-Disposition" not in each.headers]
    pages.sort(key=lambda each: len(each.body))
    unseen = [(each, each.templates | _styles_of(each)) for each in pages]
    while unseen:
        best, seen = max(unseen, key=lambda pair: len(pair[1]))
        unseen = [(each, parts - seen) for each, parts in unseen if parts - seen]
        yield best


def _pages_off_the_tour(world):
    """Those that need a secret address, a file or a mistake."""
    public, organiser = Visitor(world, "public"), Visitor(world, "organiser")
    tournament = f"/manage/t/{world.ids['tournament'][0]}/"
    yield public.get(f"/invitations/{world.tokens['invitation']}/")
    yield public.get(f"/score/join/{world.tokens['tablet']}/")
    yield public.get("/nothing/")
    yield Visitor(world, "rival").get(tournament)
    for address, text in {
        f"{tournament}import/": "name,event,rating\nAnn Lee,Swiss,9\nAnn Leee,Swiss,\nBo,Darts,\nCy,Swiss,x",
        f"/manage/history/{world.ids['organisation'][0]}/import/": PAST_RESULTS,
        "/manage/files/cards/": cards(*GAMES),
    }.items():
        upload = Upload.objects.create(user=world.accounts["organiser"], name="a.csv", content=text.encode())
        yield organiser.get(f"{address}?upload={upload.pk}")
    Tournament.objects.update(hall_address="http://192.168.1.20:8020")
    yield organiser.get(f"{tournament}connect/poster/")


def _show(page, size, scheme):
    width, height = SIZES[size]
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=scheme)


def _faults_as_shown(page, rules):
    yield from page.evaluate("rules => axeFaults(rules)", rules)
    # After a key, the browser shows the focus as it does for a keyboard.
    page.keyboard.press("Shift")
    yield from page.evaluate("keyboardFaults()")


def _faults(page, address, *, on_a_laptop_too):
    page.goto(address)
    page.wait_for_function("() => !document.querySelector('.htmx-request')")
    rules = None
    if address == "/api/docs/":
        page.wait_for_selector(".opblock")
        # Swagger UI's headings and landmarks break rules of good practice, but none of WCAG's.
        rules = ["wcag2a", "wcag2aa"]
    if page.evaluate("document.documentElement.scrollWidth") > SIZES["phone"][0]:
        yield "it scrolls sideways"
    page.evaluate("dropRepeats()")
    yield from _faults_as_shown(page, rules)
    if on_a_laptop_too:
        _show(page, "laptop", "light")
        yield from _faults_as_shown(page, rules if THOROUGH else COLOUR_RULES)
        _show(page, "phone", "dark")


def test_every_kind_of_page_is_accessible_works_by_keyboard_and_fits_a_phone(world, tour, site, open_page):
    page = open_page(site, "phone", color_scheme="dark", reduced_motion="reduce")
    # Given to the browser once, so that it compiles them once.
    page.add_init_script(SCRIPTS + AXE_SCRIPT)
    cookies = {who: cookies_of(world, who) for who in VISITORS}
    faults, styles_seen = [], set()
    for answer in _one_of_each_kind([*tour, *_pages_off_the_tour(world)]):
        page.context.clear_cookies()
        page.context.add_cookies(
            [{"name": name, "value": value, "url": site} for name, value in cookies[answer.who].items()]
        )
        twice = THOROUGH or not styles_seen >= _styles_of(answer)
        styles_seen |= _styles_of(answer)
        faults += [f"{answer}: {fault}" for fault in _faults(page, answer.address, on_a_laptop_too=twice)]
    assert faults == []


def test_the_keyboard_check_finds_what_it_is_there_for(chromium):
    with chromium.new_page() as page:
        page.add_script_tag(content=SCRIPTS)
        page.set_content("""
            <style>:focus { outline: 3px solid } .bare:focus { outline: 0 }</style>
            <header><nav><a href="/">Home</a></nav></header>
            <p><span onclick="go()">Go</span></p> <p><button tabindex="-1">Skipped</button></p>
            <p><button class="bare">Bare</button></p>""")
        assert [fault.partition(":")[0] for fault in page.evaluate("keyboardFaults()")] == [
            "no link skips it",
            "only a pointer can work it",
            "Tab passes over it",
            "its focus cannot be seen",
        ]
