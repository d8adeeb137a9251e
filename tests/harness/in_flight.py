"""Waiting for the requests that a server on another thread is still answering.

A page can send one just before it is closed. Emptying the database beside it can deadlock on PostgreSQL,
or leave a row for the next test.
"""

import threading
import time

from django.core.signals import request_finished, request_started
from django.dispatch import receiver

#: Long enough for a request that has been sent to reach Django.
QUIET_SECONDS = 0.1

_busy = set()


@receiver(request_started)
def _started(**_):
    if threading.current_thread() is not threading.main_thread():
        _busy.add(threading.current_thread())


@receiver(request_finished)
def _finished(**_):
    _busy.discard(threading.current_thread())


def wait_for_requests(at_most=10):
    quiet_since = began = time.monotonic()
    while (now := time.monotonic()) < quiet_since + QUIET_SECONDS and now < began + at_most:
        if any(thread.is_alive() for thread in list(_busy)):
            quiet_since = now
        time.sleep(0.01)
    _busy.clear()
