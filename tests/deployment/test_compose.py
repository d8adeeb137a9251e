"""The container files, checked without a container engine: their commands are run here, as they stand.

Only host names, ports and paths are changed. The system's PostgreSQL stands in for its image.
"""

import json
import os
import re
import secrets
import shlex
import subprocess
from contextlib import ExitStack

import httpx
import psycopg
import pytest
import yaml

from tests.builders import build
from tests.harness.hosted import Postgres
from tests.harness.processes import ROOT, Process, environment, free_port, wait_for

pytestmark = pytest.mark.deployment

HOST = "scores.example.org"
SECRETS = {"SECRET_KEY": secrets.token_hex(32), "POSTGRES_PASSWORD": secrets.token_hex(16)}


def compose_config(source, **values):
    command = ["docker-compose", "config"]
    return subprocess.run(command, cwd=source, env=environment(values), capture_output=True, text=True)


def instruction(name):
    dockerfile = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    return re.search(rf"^{name} (.*)", dockerfile, re.MULTILINE)[1]


@pytest.mark.parametrize("missing", SECRETS)
def test_no_secret_has_a_default(source, missing):
    given = {name: value for name, value in SECRETS.items() if name != missing}
    refused = compose_config(source, TWENTIES_URL=f"https://{HOST}", **given)
    assert refused.returncode != 0
    assert f"Set {missing}" in refused.stderr


class Natively:
    """Runs the services of the compose file on this computer."""

    def __init__(self, stack, source, programs, data_dir):
        checked = compose_config(source, TWENTIES_URL=f"https://{HOST}", **SECRETS)
        assert checked.returncode == 0, checked.stderr
        self.services = yaml.safe_load(checked.stdout)["services"]
        self.stack, self.postgres = stack, stack.enter_context(Postgres())
        with psycopg.connect(self.postgres.url, autocommit=True) as database:
            database.execute("CREATE DATABASE twenties")
        self.ports = {"8020": free_port(), "6379": free_port(), "5432": self.postgres.port}
        self.env = {"PATH": f"{programs}:{os.environ['PATH']}", "TWENTIES_DATA_DIR": str(data_dir)}
        self.folder = data_dir

    def here(self, text):
        text = re.sub(r"(?<=[@/])(database|redis):", "127.0.0.1:", text)
        return re.sub(r"\b(8020|6379|5432)\b", lambda port: str(self.ports[port[0]]), text)

    def options(self, service):
        given = self.services[service].get("environment", {})
        return {"env": {**self.env, **{k: self.here(v) for k, v in given.items()}}, "cwd": self.folder}

    def run(self, service, command):
        options = self.options(service)
        options["env"] = environment(options["env"])
        return subprocess.run(
            [self.here(part) for part in command], capture_output=True, text=True, **options
        )

    def start(self, service, *extra):
        command = [self.here(part) for part in self.services[service]["command"]]
        process = self.stack.enter_context(Process([*command, *extra], **self.options(service)))
        self.stack.callback(lambda: print(process.output))
        self.wait_until_healthy(service)
        return process

    def wait_until_healthy(self, service):
        own = self.services[service].get("healthcheck")
        check = own["test"][1:] if own else json.loads(instruction("HEALTHCHECK").partition("CMD")[2])
        wait_for(lambda: self.run(service, check).returncode == 0, f"{service} to be healthy")


def test_the_services_start_and_serve_safely_behind_an_https_proxy(source, programs, tmp_path):
    assert instruction("USER") == "twenties"
    pip, *arguments = shlex.split(instruction("RUN").replace("/source", str(source)))
    subprocess.run([programs / pip, *arguments, "--quiet"], check=True)

    with ExitStack() as stack:
        compose = Natively(stack, source, programs, tmp_path)
        compose.wait_until_healthy("database")
        compose.start("redis", "--bind", "127.0.0.1")
        migrated = compose.run("migrate", compose.services["migrate"]["command"])
        assert migrated.returncode == 0, migrated.stderr
        web = compose.start("web")
        compose.start("worker")

        link = wait_for(lambda: re.search(rf"https://{HOST}(/invitations/\S+)", web.output), "the link")[1]
        address = f"http://127.0.0.1:{compose.ports['8020']}"
        direct = httpx.Client(base_url=address, headers={"Host": HOST}, trust_env=False)
        assert direct.get(link).headers["Location"] == f"https://{HOST}{link}"

        direct.headers.update({"X-Forwarded-Proto": "https", "Origin": f"https://{HOST}"})
        page = direct.get(link)
        assert page.headers["Strict-Transport-Security"].startswith("max-age=31536000")
        token = page.cookies["csrftoken"]
        form = {"first_name": "Olive", "username": "olive", "csrfmiddlewaretoken": token}
        form["password1"] = form["password2"] = build.PASSWORD
        created = direct.post(link, data=form, headers={"Cookie": f"csrftoken={token}"})
        assert created.status_code == 302
        assert {cookie.name: cookie.secure for cookie in created.cookies.jar} == {
            "csrftoken": True,
            "sessionid": True,
        }
