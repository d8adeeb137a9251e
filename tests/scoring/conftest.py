import pytest

from tests.builders import build
from tournaments.models import Game


@pytest.fixture
def four(event):
    return build.entrants(event, ["Ann Lee", "Bo Kim", "Cy Dunn", "Di Roy"])


@pytest.fixture
def pool(event, four):
    """A round robin of four on tables 1 and 2."""
    a, b, c, d = four
    games = [(1, 1, a, b), (1, 2, c, d), (2, 1, a, c), (2, 2, b, d), (3, 1, a, d), (3, 2, b, c)]
    return build.pool_in_play(event, four, games)


@pytest.fixture
def game(pool):
    """Ann Lee against Bo Kim."""
    return Game.objects.get(pool=pool, number=1, table=1)
