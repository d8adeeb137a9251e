import time
from datetime import timedelta

import pytest
from django.utils import timezone

from tests import build
from tournaments.errors import Refusal
from tournaments.models import Event, Job
from tournaments.services.jobs import MOST_ATTEMPTS, job_kind, resume_jobs, run_job, start_job


@job_kind("add_event")
def add_event(run, name):
    if not name:
        raise Refusal("An event needs a name.")
    return f"/e/{build.event(run.tournament, name=name).pk}/"


def start(tournament, **arguments):
    return start_job("add_event", tournament, build.ACTOR, title="Adding", back="/before/", **arguments)


def interrupted(tournament, ago, attempts=1):
    return tournament.jobs.create(
        kind="add_event",
        arguments={"name": "Doubles"},
        status=Job.Status.RUNNING,
        attempts=attempts,
        seen_at=timezone.now() - ago,
    )


def test_a_job_asked_for_twice_and_delivered_twice_is_done_once(tournament):
    job = start(tournament, name="Doubles")
    assert start(tournament, name="Doubles") == job

    run_job(job.pk)
    run_job(job.pk)

    job.refresh_from_db()
    assert (job.status, job.result_address) == ("done", f"/e/{Event.objects.get().pk}/")


def test_a_refusal_is_kept_for_the_user(tournament):
    job = start(tournament, name="")
    run_job(job.pk)
    job.refresh_from_db()
    assert (job.status, job.error) == ("failed", "An event needs a name.")


def test_a_bug_fails_the_job_without_showing_its_details(tournament, caplog):
    job = start(tournament, colour="blue")
    run_job(job.pk)
    job.refresh_from_db()
    assert job.status == "failed"
    assert "colour" not in job.error
    assert "colour" in caplog.text


@pytest.mark.django_db(transaction=True)
def test_only_a_job_that_has_fallen_silent_is_taken_up_again(tournament):
    silent = interrupted(tournament, timedelta(minutes=1))
    busy = interrupted(tournament, timedelta(0))

    for thread in resume_jobs():
        thread.join()

    assert dict(Job.objects.values_list("pk", "status")) == {silent.pk: "done", busy.pk: "running"}


def test_a_job_that_keeps_killing_its_process_is_given_up(tournament):
    job = interrupted(tournament, timedelta(minutes=1), attempts=MOST_ATTEMPTS)
    run_job(job.pk)
    job.refresh_from_db()
    assert job.status == "failed"
    assert not Event.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_a_job_runs_by_itself_once_committed(tournament):
    job = start(tournament, name="Doubles")
    deadline = time.monotonic() + 15
    while job.status != "done" and time.monotonic() < deadline:
        time.sleep(0.02)
        job.refresh_from_db()
    assert job.status == "done"
