import pytest

from exchange.archives.restoring import restore_archive
from exchange.archives.writing import write_archive
from tests.builders import build
from tests.builders.eventful import eventful_tournament, without_ids
from tests.harness.hosted import Postgres
from tests.harness.processes import twenties

pytestmark = pytest.mark.deployment

MAKE_OWNER = "from django.contrib.auth.models import User; User.objects.create_superuser('owner')"


def test_a_tournament_goes_from_sqlite_to_postgresql_and_back_with_every_row(organiser, tmp_path):
    tournament = eventful_tournament(organiser)
    there, back = tmp_path / "there.twenties", tmp_path / "back.twenties"
    there.write_bytes(write_archive(tournament))

    with Postgres(durable=False) as postgres:
        env = {"DATABASE_URL": postgres.url, "TWENTIES_DATA_DIR": str(tmp_path)}
        assert "no account yet" in twenties("unarchive", there, env=env).stderr
        for command in (["shell", "-c", MAKE_OWNER], ["unarchive", there], ["archive", 1, back]):
            done = twenties(*command, env=env)
            assert done.returncode == 0, done.stderr

    copy = restore_archive(back.read_bytes(), build.user(), file_name=back.name)
    copy.audit_entries.filter(action="tournament.restored").delete()
    assert without_ids(copy) == without_ids(tournament)
