"""Jobs for tests, in a module that a worker can load too."""

import os

from tests.builders import build
from tournaments.errors import Refusal
from tournaments.services.jobs import job_kind

ADD_EVENT, NAME_PROCESS = "add_event", "name_process"


@job_kind(ADD_EVENT)
def add_event(run, name):
    if not name:
        raise Refusal("An event needs a name.")
    return f"/e/{build.event(run.tournament, name=name).pk}/"


@job_kind(NAME_PROCESS)
def name_process(run):
    return f"/{os.getpid()}/"
