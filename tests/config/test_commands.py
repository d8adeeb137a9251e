import re
import socket

import pytest
from django.core.management import CommandError, call_command, get_commands
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config import cli
from tests.harness.processes import ROOT, free_port, twenties

pytestmark = pytest.mark.django_db


def test_a_port_in_use_is_named_before_the_data_is_touched(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "data"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CommandError, match=f"Port {port} is in use"):
            call_command("serve", port=port)
    assert not settings.DATA_DIR.exists()


def test_a_folder_that_cannot_be_written_to_is_named(settings, tmp_path):
    (tmp_path / "file").touch()
    settings.DATA_DIR = tmp_path / "file" / "data"
    with pytest.raises(CommandError, match=r"cannot write to .*data: .* --data-dir"):
        call_command("serve", port=free_port())


@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_data_from_a_newer_version_is_refused(command):
    MigrationRecorder(connection).record_applied("scoring", "9999_from_the_future")
    with pytest.raises(CommandError, match="from a newer version"):
        call_command(command, **({"port": free_port()} if command == "serve" else {}))


def test_help_lists_the_data_folder_and_creates_nothing(tmp_path):
    shown = twenties("serve", "--data-dir", tmp_path / "data", "--help")
    assert "--data-dir DIR" in shown.stdout
    assert re.match("usage: (python3|py) run.py serve", shown.stdout)
    assert list(tmp_path.iterdir()) == []


def test_the_overview_lists_every_command_of_twenties_and_none_of_djangos():
    ours = {name for name, app in get_commands().items() if (ROOT / app).is_dir()} - {
        "makemessages",
        "migrate",
    }
    assert {line.split()[0] for line in cli.overview().splitlines() if line.startswith("  ")} == ours
