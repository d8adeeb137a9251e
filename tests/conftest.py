import pytest
from hypothesis import settings

from tests import build

pytest_plugins = ["tests.chromium", "tests.front", "tests.serving"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture
def organiser(db):
    return build.user(username="olive", first_name="Olive")


@pytest.fixture
def tournament(organiser):
    return build.tournament(organiser)


@pytest.fixture
def event(tournament):
    return build.event(tournament)


@pytest.fixture
def organiser_client(client, organiser):
    client.force_login(organiser)
    return client
