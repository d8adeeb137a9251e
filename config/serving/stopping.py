"""Making every request to stop as orderly as Ctrl+C: a shutdown, `kill`, or closing the window."""

import ctypes
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event

if sys.platform == "win32":
    _SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGBREAK)
else:
    _SIGNALS = (signal.SIGINT, signal.SIGTERM)

#: What Windows tells a console program: its window is closing, its user is leaving, the computer is stopping.
_CLOSE, _LOG_OFF, _SHUT_DOWN = 2, 5, 6
_finished = Event()


@contextmanager
def stopping_in_order() -> Iterator[None]:
    """The first request to stop ends the block, quietly. Later ones do not cut its clearing up short."""
    for number in _SIGNALS:
        # uvicorn takes these over while it runs, and raises them again once it has stopped.
        signal.signal(number, _interrupt)
    _listen_for_closing()
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        _finished.set()


def _interrupt(*details: object) -> None:
    for number in _SIGNALS:
        signal.signal(number, lambda *details: None)
    raise KeyboardInterrupt


if sys.platform == "win32":

    @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)
    def _on_console_event(event: int) -> bool:
        if event not in (_CLOSE, _LOG_OFF, _SHUT_DOWN):
            return False
        signal.raise_signal(signal.SIGTERM)
        # Windows ends the process as soon as this returns, and after five seconds regardless.
        return _finished.wait()

    def _listen_for_closing() -> None:
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_on_console_event, True)

else:

    def _listen_for_closing() -> None:
        # nohup has the signal ignored, so that the program outlives its window.
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, lambda *details: signal.raise_signal(signal.SIGTERM))
