"""A volunteer goes from the first start of a real process to a preliminary's final standings."""

from random import Random

import pytest
from playwright.sync_api import expect

from hall.services.invented import invented_names
from tests.days.steps import first_start, follow, mark_no_show, press, report_pending
from tests.harness.chromium import screenshot
from tests.harness.processes import Server, twenties

NAMES = invented_names(22, Random(1))
ENTRY_LIST = "Name;Rating\n" + "".join(f"{name};{1800 - 5 * n}\n" for n, name in enumerate(NAMES))


def import_and_draw(page):
    follow(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Tavistock Open")
    press(page, "Create the tournament")
    follow(page, "Import an entry list")
    upload = {"name": "entries.csv", "mimeType": "text/csv", "buffer": ENTRY_LIST.encode("utf-16")}
    page.locator("[type=file]").set_input_files(upload)
    press(page, "Preview")
    page.get_by_role("button", name="Import").click()
    follow(page, "Overview")
    follow(page, "Go to the draw")
    press(page, "Draw the seats")
    press(page, "Publish the seats")


@pytest.mark.sqlite
def test_a_preliminary_runs_from_the_first_start_to_standings_that_the_api_agrees_with(open_page, tmp_path):
    with Server(tmp_path) as server:
        page = first_start(open_page, server)
        import_and_draw(page)

        follow(page, "Mark no-shows")
        mark_no_show(page, "3 Blue")
        mark_no_show(page, "7 white")
        expect(page.locator(".move-list li")).to_contain_text(["table 11", "table 11", "is now 10"])
        press(page, "Apply, for 2 no-shows")
        follow(page, "On to play")

        follow(page, "Enter scores")
        page.locator(".tile").first.click()
        for side, count in enumerate((3, 1)):
            page.locator(f"[name=twenties-{side}][value='{count}']").check()
        for winner in ("0", "0", "level", "1"):
            page.locator(f"[data-winner='{winner}']").click()
        page.get_by_role("button", name="Send 5–3").click()
        expect(page.locator("#last")).to_have_text("Table 1: 5–3 saved")

        token = twenties("token", "--data-dir", tmp_path).stdout.strip()
        with server.client(headers={"Authorization": f"Token {token}"}) as api:
            (event,) = api.get("/api/v1/events/").json()["results"]
            (tapped,) = api.get(f"/api/v1/events/{event['id']}/games/?status=final").json()["results"]
            assert (tapped["table"], tapped["points"], tapped["twenties"]) == (1, [5, 3], [3, 1])
            assert report_pending(api, event["id"]) == 99
        with server.client() as public:
            answer = public.get(f"/api/v1/events/{event['id']}/standings/").json()
        rows = answer["stages"][0]["pools"][0]["standings"]
        assert (len(rows), sum(row["points"] for row in rows)) == (20, 100 * 8)

        phone = open_page(server.site, "phone")
        phone.goto("/")
        follow(phone, "Tavistock Open")
        follow(phone, "Standings")
        expect(phone.get_by_role("heading", name="Standings")).to_be_visible()
        screenshot(phone, "final-standings")
        shown = phone.locator(".standings tbody tr:has(.who)").evaluate_all(
            """rows => rows.map(row => [row.querySelector(".who").textContent,
                ...[0, 2, 3, 4].map(cell => parseInt(row.cells[cell].textContent.replace("=", "")))])"""
        )
        assert shown == [
            [f"{row['name']} #{row['number']}", row["rank"], 10, row["points"], row["twenties"]]
            for row in rows
        ]
