"""Working the score pad as a scorekeeper does."""

from playwright.sync_api import expect

WINNERS = {"a": "0", "=": "level", "b": "1"}


def choose(page, table):
    page.locator(".tile").nth(table - 1).click()


def tap(page, winners):
    for winner in winners:
        page.locator(f"[data-winner='{WINNERS[winner]}']").click(force=True)


def twenties(page, first, second):
    for side, count in enumerate((first, second)):
        page.locator(f"[name=twenties-{side}][value='{count}']").check()


def enter(page, winners="aab="):
    tap(page, winners)
    page.locator("#send").click()


def says(page, text):
    expect(page.locator("#unsent")).to_have_text(text)


def sync_now(page):
    page.evaluate("window.dispatchEvent(new Event('online'))")


def fits_without_scrolling(page):
    return page.locator("main").evaluate(
        "m => m.scrollHeight <= m.clientHeight && m.scrollWidth <= m.clientWidth"
    )
