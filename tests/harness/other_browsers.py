"""WebKit and Firefox as Debian builds them, driven by WebDriver's commands.

Playwright drives only its own builds of these, and Debian has no geckodriver. Firefox takes the same commands
itself, over a socket that it calls Marionette.
"""

import base64
import json
import os
import re
import shutil
import socket
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import urljoin

import httpx
import pytest

from tests.harness.chromium import HALL, SIZES
from tests.harness.processes import Process, free_port, wait_for

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
KEYS = str.maketrans({"\n": "\ue007", "↓": "\ue015"})
# Sooner than this, the score pad takes a second tap for half of a double tap.
BETWEEN_TAPS = 0.4
# Marionette's name for each command, and its route in WebDriver.
ROUTES = {
    "Navigate": "POST url",
    "Back": "POST back",
    "Refresh": "POST refresh",
    "SetWindowRect": "POST window/rect",
    "AddCookie": "POST cookie",
    "ExecuteScript": "POST execute/sync",
    "ElementClick": "POST element/{id}/click",
    "PerformActions": "POST actions",
    "TakeScreenshot": "GET screenshot",
}
SHOWN = "[...document.querySelectorAll(arguments[0])].filter((each) => each.getClientRects().length)"


class CommandFailed(Exception):
    pass


def program(name, package):
    if found := shutil.which(name):
        return found
    return pytest.skip(f"No {name} found. Install it with apt install {package}.")


class Display(Process):
    """A screen that nobody sees, since WebKit cannot run without one. It prints the number that it took."""

    def __init__(self):
        super().__init__([program("Xvfb", "xvfb"), "-displayfd", 1, "-screen", 0, "1600x1000x24"])

    def is_ready(self):
        return re.search(r"^(\d+)\n", self.output, re.MULTILINE)

    @property
    def environment(self):
        return {"DISPLAY": f":{self.is_ready()[1]}", "GDK_BACKEND": "x11"}


def own_folders(folder):
    """The environment of a browser that keeps everything in `folder`."""
    kinds = ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "HOME")
    return dict.fromkeys(kinds, str(folder))


@contextmanager
def undriven_webkit(folder, port, path, cookies):
    """WebKit open at `path`. Under a driver it would keep nothing from one start to the next."""
    jar, expiry = folder / "cookies.txt", int(time.time()) + 3600
    if not jar.exists():
        jar.write_text("".join(f"{HALL}\tFALSE\t/\tFALSE\t{expiry}\t{k}\t{v}\n" for k, v in cookies.items()))
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), "MiniBrowser")
    options = f"--cookies-file={jar}", f"--proxy=http://127.0.0.1:{port}", f"http://{HALL}:{port}{path}"
    command = [program(found, "webkit2gtk-driver"), *options]
    with Display() as display, Process(command, own_folders(folder) | display.environment):
        yield


class Listening(Process):
    def __init__(self, command, port, env):
        super().__init__(command, env)
        self.port = port

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class Browser(ExitStack):
    """`with Firefox(folder, port) as browser:` opens one at the server on that port.

    The server is also its proxy. So it reaches nothing else, under a name that is not a secure context.
    """

    def __init__(self, folder, port):
        super().__init__()
        self.site = f"http://{HALL}:{port}"
        proxy = {"proxyType": "manual", "httpProxy": f"127.0.0.1:{port}"}
        with ExitStack() as started:
            self._start(started, folder, {"proxy": proxy})
            width, height = SIZES["laptop"]
            self.command("SetWindowRect", width=width, height=height + 150)
            self.push(started.pop_all())

    def goto(self, path):
        self.command("Navigate", url=urljoin(self.site, path))

    def run(self, script, *arguments):
        return self.command("ExecuteScript", script=script, args=arguments)

    def texts(self, selector):
        """Of those that are on show."""
        return [
            " ".join(each.split())
            for each in self.run(f"return {SHOWN}.map((each) => each.innerText)", selector)
        ]

    def shows(self, selector, text):
        def is_there():
            # A script fails if its page is being replaced.
            with suppress(CommandFailed):
                return any(text in each for each in self.texts(selector))

        try:
            wait_for(is_there, text)
        except TimeoutError:
            pytest.fail(f"{selector} shows {self.texts(selector)}, and not “{text}”.")

    def tap(self, selector):
        element = wait_for(lambda: self.run(f"return {SHOWN}[0]", selector), selector)
        self.command("ElementClick", id=element[ELEMENT])
        time.sleep(BETWEEN_TAPS)

    def type(self, text):
        keys = text.translate(KEYS)
        strokes = [{"type": way, "value": key} for key in keys for way in ("keyDown", "keyUp")]
        self.command("PerformActions", actions=[{"type": "key", "id": "keyboard", "actions": strokes}])

    def screenshot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.run("return new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn, 300)))")
            picture = base64.b64decode(self.command("TakeScreenshot"))
            Path(folder, f"{name}-{type(self).__name__.lower()}.png").write_bytes(picture)


class WebKit(Browser):
    def _start(self, started, folder, capabilities):
        port = free_port()
        driver = [program("WebKitWebDriver", "webkit2gtk-driver"), f"--port={port}"]
        display = started.enter_context(Display())
        started.enter_context(Listening(driver, port, own_folders(folder) | display.environment))
        self._http = started.enter_context(httpx.Client(trust_env=False, timeout=90))
        self._address = f"http://127.0.0.1:{port}/session"
        session = self._ask("POST", "", {"capabilities": {"alwaysMatch": capabilities}})
        self._address += f"/{session['sessionId']}/"

    def _ask(self, method, path, body):
        answer = self._http.request(method, self._address + path, json=body if method == "POST" else None)
        if answer.is_error:
            raise CommandFailed(answer.text)
        return answer.json()["value"]

    def command(self, name, **parameters):
        return self._ask(*ROUTES[name].format(**parameters).split(), parameters)


class Firefox(Browser):
    def _start(self, started, folder, capabilities):
        port = free_port()
        (folder / "user.js").write_text(f'user_pref("marionette.port", {port});')
        command = [program("firefox-esr", "firefox-esr"), "--headless", "--marionette", "--profile", folder]
        started.enter_context(Listening(command, port, own_folders(folder)))
        connection = started.enter_context(socket.create_connection(("127.0.0.1", port), timeout=90))
        self._stream = started.enter_context(connection.makefile("rwb"))
        self._read()
        self.command("NewSession", **capabilities)

    def _read(self):
        """A message is its length, a colon, and JSON."""
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))

    def command(self, name, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%s" % (len(message), message))
        self._stream.flush()
        _kind, _number, error, answer = self._read()
        if error:
            raise CommandFailed(error["message"])
        return answer.get("value")
