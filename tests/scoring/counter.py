"""Working the board counter as its user does."""

from tests.harness.chromium import accessibility_faults, screenshot

# The drawing is 31¼ inches across: a 26-inch surface, the ditch and the rail.
INCHES_ACROSS = 31.25


def spot(page, right, down=0):
    """Where on the screen the point is that lies so many inches from the hole."""
    box = page.locator("#board").bounding_box()
    scale = min(box["width"], box["height"]) / INCHES_ACROSS
    return box["x"] + box["width"] / 2 + right * scale, box["y"] + box["height"] / 2 + down * scale


def give(page, name, *values):
    for value in values:
        page.get_by_label(f"Add a {value} for {name}").dispatch_event("click")


def counts(page):
    return [int(text) for text in page.locator("#counter [data-count]").all_inner_texts()]


def check_page(page, name):
    screenshot(page, name)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert accessibility_faults(page) == []
