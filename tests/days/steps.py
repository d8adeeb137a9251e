"""What people do on every kind of day, in a browser."""

from random import Random

from playwright.sync_api import expect

from tests.builders import build
from tests.harness.processes import twenties


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def first_start(open_page, server):
    """Open the printed link and create the organiser's account."""
    page = open_page(server.site)
    page.goto(server.link)
    page.get_by_label("Your name").fill("Olive")
    page.get_by_label("User name").fill("olive")
    page.get_by_label("Password", exact=True).fill(build.PASSWORD)
    page.get_by_label("The same password again").fill(build.PASSWORD)
    press(page, "Create my account")
    return page


def mark_no_show(page, query):
    page.get_by_label("Who is missing?").fill(query)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Who is missing?")).to_have_value("")


def api_of(server):
    """A client with the organiser's token."""
    token = twenties("token", "--data-dir", server.data_dir).stdout.strip()
    return server.client(headers={"Authorization": f"Token {token}"})


def report_pending(api, event_id):
    """A long run of scores through the API, the same each time. Returns how many there were."""
    random = Random(1)
    games = api.get(f"/api/v1/events/{event_id}/games/?status=pending&limit=1000").json()["results"]
    for game in games:
        rounds = [
            {"points": random.choice([[2, 0], [0, 2], [1, 1]]), "twenties": random.choices(range(5), k=2)}
            for _ in range(4)
        ]
        answer = api.post(f"/api/v1/games/{game['id']}/reports/", json={"key": "run", "rounds": rounds})
        assert answer.status_code == 201, answer.text
    return len(games)
