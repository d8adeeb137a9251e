"""A tablet, and its pad in a browser on an origin that is not a secure context."""

import pytest
from django.conf import settings
from django.urls import reverse

from scoring.services.devices import add_device
from tests.builders.build import ACTOR


@pytest.fixture
def device(tournament):
    return add_device(tournament, ACTOR, name="Tablet 1", first_table=1, last_table=12, may_correct=True)


@pytest.fixture
def open_pad(site, open_page, device):
    def open_pad(size="tablet", **options):
        page, tournament = open_page(site, size, **options), device.tournament_id
        # Those that joining leaves.
        cookies = {f"pad-{tournament}": device.token, settings.CSRF_COOKIE_NAME: "c" * 32}
        page.context.add_cookies(
            [{"name": name, "value": each, "url": site} for name, each in cookies.items()]
        )
        page.goto(reverse("play:pad", args=[tournament]))
        page.locator(".tile").first.wait_for()
        return page

    return open_pad
