"""Fixtures that run the product as its own processes."""

from contextlib import ExitStack
from urllib.parse import quote

import pytest
from django.conf import settings
from django.db import connection

from tests.harness.hosted import Worker
from tests.harness.processes import Server


def shared_environment():
    """What another process needs in order to share this one's database, Redis and sign-ins."""
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        url = f"sqlite:///{quote(str(database['NAME']))}"
    else:
        url = "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(**database)
    return {"DATABASE_URL": url, "REDIS_URL": settings.REDIS_URL, "SECRET_KEY": settings.SECRET_KEY}


@pytest.fixture
def serve(transactional_db, tmp_path):
    """`serve(*options)` starts `twenties serve` on the test's own database, so the builders can fill it."""
    with ExitStack() as servers:

        def serve(*options, env=None):
            env = {**shared_environment(), **(env or {})}
            return servers.enter_context(Server(tmp_path, *options, env=env))

        yield serve


@pytest.fixture(scope="session", autouse=True)
def worker(request):
    """With a Redis, the tests' jobs go to a real worker."""
    if not settings.REDIS_URL:
        yield None
        return
    request.getfixturevalue("django_db_setup")
    env = {**shared_environment(), "TWENTIES_DATA_DIR": str(settings.DATA_DIR)}
    with Worker(env, "--include", "tests.harness.job_kinds") as running:
        yield running


def _matters_on_postgres(item):
    uses_database = {"db", "transactional_db", "live_server"} & set(item.fixturenames)
    return (uses_database or item.get_closest_marker("django_db")) and not item.get_closest_marker("sqlite")


def pytest_collection_modifyitems(config, items):
    """A run on PostgreSQL leaves out what could only repeat the run on SQLite."""
    if connection.vendor != "sqlite":
        config.hook.pytest_deselected(items=[item for item in items if not _matters_on_postgres(item)])
        items[:] = filter(_matters_on_postgres, items)
