import pytest

from tests.api.clients import api_client
from tests.builders.rotations import games_of, rotation_in_play


@pytest.fixture
def api(organiser):
    return api_client(organiser)


@pytest.fixture
def public(db):
    return api_client()


@pytest.fixture
def stage(event):
    """Nine entrants, so each game number has four games and a bye."""
    return rotation_in_play(event, 9, cuts=[4])


@pytest.fixture
def game(stage):
    return games_of(stage)[0]
