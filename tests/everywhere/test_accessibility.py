"""One page of each kind, in a browser as narrow as a small phone.

The suite opens every sixth, light and dark by turns. THOROUGH=1 opens them all in both.
"""

from tests.everywhere.world import THOROUGH
from tests.harness.chromium import SIZES, accessibility_faults

SCHEMES = ["light", "dark"]


def _fullest_of_each_kind(tour):
    pages = [each for each in tour if each.status == 200 and "<html" in each.text]
    shown = [each for each in pages if "Content-Disposition" not in each.headers]
    fullest = {each.route: each.address for each in sorted(shown, key=lambda each: len(each.page.links))}
    return [fullest[route] for route in sorted(fullest)]


def test_every_kind_of_page_is_accessible_and_fits_a_phone(world, tour, site, open_page):
    faults, page = [], open_page(site, "phone", world.accounts["owner"], reduced_motion="reduce")
    page.goto(f"/me/{world.tokens['link']}/")
    for turn, address in enumerate(_fullest_of_each_kind(tour)[:: 1 if THOROUGH else 6]):
        for scheme in SCHEMES if THOROUGH else [SCHEMES[turn % 2]]:
            page.emulate_media(color_scheme=scheme)
            page.goto(address)
            faults += [
                f"{address}, {scheme}: {each}" for each in accessibility_faults(page, serious_only=True)
            ]
        if page.evaluate("document.documentElement.scrollWidth") > SIZES["phone"][0]:
            faults.append(f"{address} scrolls sideways")
    assert faults == []
