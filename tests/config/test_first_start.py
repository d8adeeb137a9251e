import pytest
from playwright.sync_api import expect

from tests.builders import build
from tests.harness.chromium import screenshot
from tests.harness.processes import Server


@pytest.mark.sqlite
def test_the_first_start_leads_to_an_account_that_stays_signed_in_after_a_restart(open_page, tmp_path):
    with Server(tmp_path / "Zoë's #1 folder") as server:
        page = open_page(server.site)
        page.goto(server.link)
        page.get_by_label("Your name").fill("Olive")
        page.get_by_label("User name").fill("olive")
        page.get_by_label("Password", exact=True).fill(build.PASSWORD)
        page.get_by_label("The same password again").fill(build.PASSWORD)
        screenshot(page, "first-account")
        page.get_by_role("button", name="Create my account").click()
        expect(page.get_by_role("link", name="Backups")).to_be_visible()

        server.stop()
        assert "Traceback" not in server.output
        server.start()

        assert "works once" not in server.output
        page.reload()
        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("link", name="Backups")).to_be_hidden()
