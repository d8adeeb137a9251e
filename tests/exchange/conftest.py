import pytest

from tests.eventful import eventful_tournament


@pytest.fixture
def eventful(organiser):
    return eventful_tournament(organiser)
