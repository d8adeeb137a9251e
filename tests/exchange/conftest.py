import pytest

from tests.builders.eventful import eventful_tournament


@pytest.fixture
def eventful(organiser):
    return eventful_tournament(organiser)
