import pytest

from tests.builders.sign_ups import open_event
from tests.sign_ups.mail_server import MailServer


@pytest.fixture
def singles(tournament):
    return open_event(tournament, fee=15)


@pytest.fixture
def doubles(tournament):
    return open_event(tournament, "Doubles", category="doubles", fee="7.50")


@pytest.fixture
def mail_server(settings):
    server = MailServer()
    server.start()
    settings.EMAIL_URL = f"smtp://127.0.0.1:{server.port}"
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    yield server
    server.stop()
