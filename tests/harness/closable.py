"""The `twenties` command in a window that closes when the file named by its first argument appears."""

import ctypes
import os
import signal
import sys
import time
from pathlib import Path
from threading import Thread

from config.cli import main

CTRL_CLOSE_EVENT = 2


def close_when_there_is(cue):
    while not cue.exists():
        time.sleep(0.05)
    if sys.platform == "win32":
        # As Windows does it: the program's handlers are called on a new thread, and then it is ended.
        ctypes.windll.kernelbase.CtrlRoutine(CTRL_CLOSE_EVENT)
        os._exit(0)
    # One comes from the terminal, and one from the shell.
    for _each in range(2):
        os.kill(os.getpid(), signal.SIGHUP)
        time.sleep(0.5)


if sys.platform != "win32":
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
Thread(target=close_when_there_is, args=[Path(sys.argv.pop(1))], daemon=True).start()
main()
