import html
import re

import pytest
from django.urls import reverse

from tests.builders import build


@pytest.fixture
def read(client):
    """The words of a public page."""

    def read(route, *subjects, **query):
        response = client.get(reverse(f"hall:{route}", args=[getattr(s, "pk", s) for s in subjects]), query)
        assert response.status_code == 200
        inline = re.sub(r"</?(b|strong)>", "", response.text)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())

    return read


@pytest.fixture
def four(event):
    """A round robin of Ann, Bo, Cy and Di, with a cut after second place."""
    a, b, c, d = people = build.entrants(event, ["Ann", "Bo", "Cy", "Di"])
    games = [(1, 1, a, b), (1, 2, c, d), (2, 1, c, a), (2, 2, b, d), (3, 2, a, d), (3, 1, b, c)]
    pool = build.pool_in_play(event, people, games)
    pool.cuts = [2]
    pool.save()
    return pool, *people
