"""A running server meets dropped connections, a read-only folder, a stuck console and being stopped."""

import logging
import signal
import socket
import sqlite3
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from threading import Event

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from config.logs import written_by_a_thread
from drills import books
from drills.scorers import Scorers
from exchange.services.snapshot_files import snapshots_in
from exchange.services.snapshots import connect, database_file
from tests.harness.mishaps import WITHOUT_PRIVILEGES, drop_connections, read_only
from tests.harness.processes import ROOT, Server, wait_for

pytestmark = pytest.mark.sqlite


@pytest.fixture
def laptop(transactional_db, tmp_path):
    """A data folder with an event in play, and what a tablet needs to know of it."""
    plan, folder = books.set_up(entrants=24), tmp_path / "data"
    folder.mkdir()
    with connect(database_file()) as made, connect(folder / "twenties.sqlite3") as copy:
        made.backup(copy)
    return folder, plan


@contextmanager
def tablet_at(server, plan):
    """Gives a function that reports the next game."""
    games = iter(plan["games"])
    with server.client() as tablet:
        tablet.headers["X-CSRFToken"] = tablet.get(plan["join"]).cookies["csrftoken"]
        tablet.post(plan["join"])

        def report():
            game, score = next(games), {"points": [6, 2], "twenties": [0, 0]}
            return tablet.post(plan["reports"], json={"game": game, "key": game, "score": score})

        yield report


def reports_in(path):
    with closing(sqlite3.connect(path)) as database:
        return {key for (key,) in database.execute("SELECT key FROM scoring_report")}


def test_the_hall_is_served_after_hundreds_of_dropped_connections_and_among_as_many_idle_ones(laptop):
    folder, plan = laptop
    with Server(folder) as server, tablet_at(server, plan) as report, ExitStack() as phones:
        address = ("127.0.0.1", server.port)
        idle = phones.enter_context(socket.create_connection(address, timeout=30))
        request = b"HEAD /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
        idle.sendall(request)
        assert idle.recv(4096).startswith(b"HTTP/1.1 200")
        idle_since = time.monotonic()

        drop_connections(server.port, 200)
        # More than the 512 that Windows can select among, except where a program may open few files.
        for _each in range(600 if sys.platform == "win32" else 100):
            phones.enter_context(socket.create_connection(address, timeout=30))

        assert server.is_healthy()
        assert report().is_success
        assert "Traceback" not in server.output
        # A proxy keeps a connection for longer than uvicorn's usual five seconds.
        time.sleep(max(0, idle_since + 6 - time.monotonic()))
        idle.sendall(request)
        assert idle.recv(4096).startswith(b"HTTP/1.1 200")


def test_saving_resumes_by_itself_after_the_folder_was_read_only(laptop):
    folder, plan = laptop
    with Server(folder, program=WITHOUT_PRIVILEGES) as server, Scorers(server, plan, pause=0.5) as scorers:
        with read_only(folder):
            # Requests that overlap start new threads, and each thread opens the database.
            drop_connections(server.port, 80)
            with server.client() as monitor:
                answer = monitor.get("/healthz")
                assert (answer.status_code, "read-only" in answer.text) == (503, True)
        scorers.wait_for_more(10)
        wait_for(server.is_healthy, "/healthz")
        failures = len(scorers.failures)
        scorers.wait_for_more(20)
        assert len(scorers.failures) == failures
    assert set(scorers.acknowledged) <= reports_in(folder / "twenties.sqlite3")


@pytest.mark.parametrize("how", ["window", *(["kill"] if sys.platform != "win32" else [])])
def test_stopping_takes_a_last_snapshot_and_prints_no_fault(laptop, tmp_path, how):
    folder, plan = laptop
    program = [sys.executable, ROOT / "tests/harness/closable.py", tmp_path / "close"]
    with (
        Server(folder, program=program) as server,
        tablet_at(server, plan) as report,
        server.client() as phone,
    ):
        wait_for(lambda: snapshots_in(folder / "snapshots"), "the first snapshot")
        assert report().is_success
        with phone.stream("GET", plan["changes"], headers={"Accept": "text/event-stream"}) as stream:
            assert stream.headers["Content-Type"] == "text/event-stream"
            if how == "window":
                (tmp_path / "close").touch()
            else:
                server.process.send_signal(signal.SIGTERM)
            assert server.process.wait(60) == 0

        assert server.output.rstrip().endswith("Press Ctrl+C to stop.")
    assert len(reports_in(snapshots_in(folder / "snapshots")[0].path)) == 1


@pytest.mark.django_db
def test_a_start_for_the_hall_is_refused_while_another_has_the_port_on_loopback(settings):
    settings.ON_LAN = True
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(CommandError, match="is in use"):
        call_command("serve", port=taken.getsockname()[1])


def test_a_console_that_takes_no_output_holds_nobody_up(monkeypatch):
    released, written = Event(), []

    class Console(logging.Handler):
        def emit(self, record):
            released.wait(30)
            written.append(record.getMessage())

    monkeypatch.setattr(logging.getLogger(), "handlers", [Console()])
    with written_by_a_thread():
        logging.getLogger("hall").error("Table %s", 7)
        assert written == []
        released.set()
    assert written == ["Table 7"]


@pytest.mark.django_db
def test_macos_is_told_to_flush_the_disks_own_cache():
    assert connection.cursor().execute("PRAGMA fullfsync").fetchone() == (1,)
