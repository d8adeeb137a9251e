"""The people who send requests. Whatever a request changes is noted, and then undone."""

from dataclasses import dataclass, field
from functools import cached_property
from http.cookies import SimpleCookie
from traceback import extract_tb
from urllib.parse import urlsplit

from django.db import connection, transaction
from django.test import Client
from django.urls import resolve, reverse

from tests.everywhere.pages import Page

VISITORS = ("public", "player", "tablet", "scorekeeper", "rival", "organiser", "owner")
DOORS = ("tournaments:sign_in", "scoring:join", "hall:link_needed")


@dataclass
class Answer:
    who: str
    method: str
    address: str
    status: int = 0
    headers: dict = field(default_factory=dict)
    body: bytes = b""
    #: The names of those that drew it.
    templates: set = field(default_factory=set)
    #: The exception behind a server error, and where it was raised.
    crash: str = ""
    #: Each statement sent to the database, with its parameters.
    statements: list = field(default_factory=list)

    def __str__(self):
        return f"{self.who}: {self.method} {self.address[:120]} gave {self.status} {self.crash}".strip()

    @cached_property
    def route(self):
        return resolve(urlsplit(self.address).path).view_name

    @cached_property
    def text(self):
        return self.body.decode(errors="replace")

    @cached_property
    def page(self):
        """Empty unless this is HTML."""
        return Page(self.address, self.text if "html" in self.headers.get("Content-Type", "") else "")

    @property
    def wrote(self):
        return any(sql.startswith(("INSERT", "UPDATE", "DELETE")) for sql, _ in self.statements)

    @property
    def refused(self):
        sent_to = urlsplit(self.headers.get("Location", "")).path
        return self.status in (401, 403, 404, 405) or sent_to in map(reverse, DOORS)


def _is_ours(filename):
    return "site-packages" not in filename and filename != __file__


def cookies_of(world, who):
    client = Client()
    if who in world.accounts:
        client.force_login(world.accounts[who])
    elif who == "player":
        client.get(reverse("hall:private_link", args=[world.tokens["link"]]))
    elif who == "tablet":
        client.post(reverse("scoring:join_by_link", args=[world.tokens["tablet"]]))
    return {name: morsel.value for name, morsel in client.cookies.items() if name != "messages"}


class Visitor:
    def __init__(self, world, who, **options):
        self.who, self.cookies = who, cookies_of(world, who)
        self.client = Client(raise_request_exception=False, **options)

    def send(self, method, address, data=None, *, afterwards=None):
        """`afterwards` is called with the answer before its changes are undone."""
        answer = Answer(self.who, method, address)

        def note(execute, sql, parameters, many, context):
            answer.statements.append((sql, parameters))
            return execute(sql, parameters, many, context)

        self.client.cookies = SimpleCookie(self.cookies)
        options = {"content_type": "application/json"} if method != "GET" and "/api/" in address else {}
        with transaction.atomic():
            with connection.execute_wrapper(note):
                response = getattr(self.client, method.lower())(address, data or {}, **options)
            answer.status, answer.headers, answer.body = (
                response.status_code,
                response.headers,
                response.getvalue(),
            )
            answer.templates = {template.name for template in response.templates}
            if response.exc_info:
                _, error, trace = response.exc_info
                place = [frame for frame in extract_tb(trace) if _is_ours(frame.filename)][-1]
                answer.crash = f"{error!r:.150} at {place.filename}:{place.lineno}"
            elif afterwards:
                afterwards(answer)
            transaction.set_rollback(True)
        return answer

    def get(self, address):
        return self.send("GET", address)
