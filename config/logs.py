"""Keeping secrets and noise out of the log, and the log out of the server's way."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

from django.http import HttpRequest

MOST_WAITING = 10_000


class PrivateLinks(logging.Filter):
    """Log a request's route, such as /invitations/<str:token>/, in place of its address."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and request.path != "/":
            route = f"/{request.resolver_match.route}" if request.resolver_match else "(address withheld)"
            # Django escapes an address before it logs it.
            logged = request.path.encode("unicode_escape").decode()
            record.msg, record.args = record.getMessage().replace(logged, route), ()
        return True


class CancelledStreams(logging.Filter):
    """Event streams never end by themselves, so stopping cancels them, and uvicorn calls that an error."""

    def filter(self, record: logging.LogRecord) -> bool:
        cancelled = record.exc_info and record.exc_info[0] is asyncio.CancelledError
        return not cancelled and "graceful shutdown exceeded" not in str(record.msg)


@contextmanager
def written_by_a_thread() -> Iterator[None]:
    """Let nobody wait for the log. A Windows console takes no output while text in it is selected."""
    root, waiting = logging.getLogger(), SimpleQueue[logging.LogRecord]()
    handlers, handing_over = root.handlers, QueueHandler(waiting)
    handing_over.addFilter(lambda record: waiting.qsize() < MOST_WAITING)
    writer = QueueListener(waiting, *handlers, respect_handler_level=True)
    writer.start()
    root.handlers = [handing_over]
    logging.captureWarnings(True)
    try:
        yield
    finally:
        logging.captureWarnings(False)
        root.handlers = handlers
        writer.stop()
