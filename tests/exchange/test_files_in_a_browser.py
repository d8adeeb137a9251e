from django.urls import reverse
from playwright.sync_api import expect

from tests.exchange.test_card_imports import GAMES, cards
from tests.harness.chromium import screenshot
from tournaments.models import Player, Tournament


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def save(page, link, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_an_organiser_sends_results_restores_an_archive_and_erases_a_player(
    visit, eventful, organiser, tmp_path
):
    page = visit(reverse("exchange:files", args=[eventful.pk]), user=organiser)
    screenshot(page, "files")
    page.set_viewport_size({"width": 360, "height": 740})
    screenshot(page, "files-phone")
    assert fits(page)
    results, archive = save(page, "as a page to send", tmp_path), save(page, "Download the archive", tmp_path)

    page.get_by_role("link", name="Restore an archive").click()
    page.get_by_label("Archive").set_input_files(results)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("This file is not an archive")).to_be_visible()
    screenshot(page, "restore")
    page.get_by_label("Archive").set_input_files(archive)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_text("You already have this tournament")).to_be_visible()
    screenshot(page, "restore-preview")
    assert (fits(page), Tournament.objects.filter(name__contains="restored").count()) == (True, 0)
    page.get_by_role("button", name="Restore").click()
    expect(page.get_by_role("heading", name="Spring Open (restored)")).to_be_visible()

    page.goto(reverse("tournaments:player", args=[Player.objects.get(name="Ann Lee").pk]))
    page.get_by_role("link", name="Erase…").click()
    screenshot(page, "erase")
    page.get_by_label("I understand").check()
    page.get_by_role("button", name="Erase").click()
    expect(page.get_by_role("heading", name="Erased player")).to_be_visible()

    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(results.as_uri())
    page.locator("summary", has_text="Fay <b>").last.click()
    screenshot(page, "web-page")
    expect(page.locator("details[open] tr")).to_have_count(4)
    assert requests == [results.as_uri()]
    assert fits(page)


def test_cards_are_previewed_with_disputes_and_faults_then_imported_and_undone(visit, organiser):
    page = visit("/", "phone", organiser)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("link", name="Import a past event’s cards").click()
    content = cards(*GAMES).replace("2019-08-03", "").replace("2,Cy,Ann", "2,Cy,Anne").encode()
    page.locator("[type=file]").set_input_files(
        {"name": "cards.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_role("button", name="Preview").click()

    expect(page.get_by_role("row", name="Bo v Cy")).to_contain_text("10, 12")
    expect(page.get_by_text("was read as Ann")).to_contain_text("row 8")
    screenshot(page, "cards")
    assert fits(page)
    page.get_by_label("Date", exact=True).fill("2019-08-03")
    page.get_by_role("button", name="Import", exact=True).click()

    expect(page.get_by_role("heading", name="Summer Open")).to_be_visible()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Files", exact=True).click()
    page.get_by_role("button", name="Undo the import").click()
    expect(page.get_by_text("Undid the import of Singles.")).to_be_visible()
    assert not Tournament.objects.exists()
