import re
import shutil
import subprocess

import pytest

from api.services.tokens import make_token
from play.placings.results import event_results
from tests.harness.processes import ROOT, environment
from tournaments.models import Event


@pytest.mark.skipif(not all(map(shutil.which, ["bash", "curl", "jq"])), reason="Needs bash, curl and jq.")
def test_the_manuals_curl_commands_run_an_event_to_its_end(front, organiser):
    script = "\n".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL))
    given = {"SITE": str(front.http.base_url), "TOKEN": make_token(organiser, "curl"), "no_proxy": "*"}
    command = ["bash", "-euo", "pipefail", "-c", script]
    run = subprocess.run(command, env=environment(given), capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stderr) == (0, "")
    assert " goes to table " in run.stdout
    results = event_results(Event.objects.get())
    assert (results.final, len(results.placings)) == (True, 6)
    assert run.stdout.splitlines()[-6:] == [f"{each.place}. {each.entrant.name}" for each in results.placings]
