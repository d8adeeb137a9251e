"""The ASGI front on a thread of the test's own process, where the test can count what reaches Django."""

import socket
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import httpx
import pytest
import uvicorn
from django.core.handlers.wsgi import WSGIHandler

from config.serving import EVENT_LOOP
from hall.live.front.routing import Front
from tests.harness.in_flight import wait_for_requests
from tests.harness.processes import wait_for


@dataclass
class Running:
    port: int
    http: httpx.Client
    #: The path of each request that reached Django.
    reached: list[str] = field(default_factory=list)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def site(self):
        return f"http://hall.test:{self.port}"


@contextmanager
def _running(**options):
    handler, listener = WSGIHandler(), socket.create_server(("127.0.0.1", 0), backlog=1024)
    port = listener.getsockname()[1]
    running = Running(port, httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=20))

    def django(environ, start_response):
        running.reached.append(environ["PATH_INFO"])
        return handler(environ, start_response)

    config = uvicorn.Config(
        Front(django, **options),
        loop=EVENT_LOOP,
        lifespan="on",
        ws="none",
        log_config=None,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    thread.start()
    wait_for(lambda: server.started, "the front")
    try:
        with running.http:
            yield running
    finally:
        server.should_exit = True
        thread.join(10)
        wait_for_requests()


@pytest.fixture
def start_front(transactional_db):
    """`start_front(limits=…)` passes its options to `Front`."""
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(_running(**options))


@pytest.fixture
def front(start_front):
    return start_front()
