"""Finding a game to correct by an entrant's name."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.builders import build
from tests.harness.chromium import accessibility_faults, screenshot
from tournaments.models import Player


def test_only_the_organisers_copy_of_a_card_names_a_hidden_opponent(visit, client, organiser, event):
    ann, bo = build.entrants(event, ["Ann Lee", "Bo Kim"])
    build.pool_in_play(event, [ann, bo], [(1, 1, ann, bo)])
    Player.objects.filter(pk=bo.player_id).update(hidden=True)
    public = client.get(reverse("hall:entrant", args=[ann.pk])).text
    assert ("Ann Lee" in public, "Bo Kim" in public, "/manage/games/" in public) == (True, False, False)

    page = visit(reverse("hall:entrant_results", args=[ann.pk]), "phone", organiser)
    expect(page.locator("tbody")).to_contain_text("Bo Kim")
    assert accessibility_faults(page) == []
    screenshot(page, "entrant-results-phone")
    page.get_by_role("link", name="Game 1", exact=True).click()
    expect(page.get_by_role("heading", name="Enter the result")).to_be_visible()
