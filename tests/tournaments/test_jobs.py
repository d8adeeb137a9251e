import os
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.builders import build
from tests.harness import job_kinds
from tests.harness.chromium import screenshot
from tests.harness.processes import wait_for
from tournaments.models import Event, Job
from tournaments.services.jobs import MOST_ATTEMPTS, resume_jobs, run_job, start_job


def start(tournament, **arguments):
    return start_job(
        job_kinds.ADD_EVENT, tournament, build.ACTOR, title="Adding", back="/before/", **arguments
    )


def interrupted(tournament, ago, attempts=1):
    return tournament.jobs.create(
        kind=job_kinds.ADD_EVENT,
        arguments={"name": "Doubles"},
        title="Adding the doubles",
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
@pytest.mark.parametrize("minutes", [1, -60], ids=["a minute ago", "before the clock was set back"])
def test_only_a_job_that_has_fallen_silent_is_taken_up_again(tournament, minutes):
    silent = interrupted(tournament, timedelta(minutes=minutes))
    busy = interrupted(tournament, timedelta(0))

    for thread in resume_jobs():
        thread.join()

    assert dict(Job.objects.values_list("pk", "status")) == {silent.pk: "done", busy.pk: "running"}


@pytest.mark.django_db(transaction=True)
def test_a_job_that_no_worker_takes_is_done_here(tournament):
    queued_at = timezone.now() - timedelta(seconds=5)
    tournament.jobs.create(kind=job_kinds.ADD_EVENT, arguments={"name": "Doubles"}, seen_at=queued_at)

    for thread in resume_jobs():
        thread.join()

    assert Event.objects.get().name == "Doubles"


def test_a_job_that_keeps_killing_its_process_is_given_up(tournament):
    job = interrupted(tournament, timedelta(minutes=1), attempts=MOST_ATTEMPTS)
    run_job(job.pk)
    job.refresh_from_db()
    assert job.status == "failed"
    assert not Event.objects.exists()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_progress_page_moves_on_to_the_result(visit, tournament, organiser, scripts):
    job = interrupted(tournament, timedelta(0))
    page = visit(job.get_absolute_url(), user=organiser, java_script_enabled=scripts)
    Job.objects.update(percent=40)
    expect(page.get_by_role("progressbar")).to_have_attribute("value", "40")
    screenshot(page, "job")

    Job.objects.update(status=Job.Status.DONE, result_address=reverse("tournaments:account"))

    expect(page.get_by_role("heading", name="Your account")).to_be_visible()


def test_the_progress_page_keeps_the_tabs_of_the_event_it_works_on(client, organiser, tournament):
    stage = build.stage(build.event(tournament))
    back = reverse("play:draw", args=[stage.pk])
    job = tournament.jobs.create(arguments={"stage_id": stage.pk}, back_address=back)
    client.force_login(organiser)

    assert 'aria-current="page">Draw<' in client.get(job.get_absolute_url()).text


def test_a_job_runs_by_itself_and_its_page_shows_a_refusal(visit, tournament, organiser):
    page = visit(start(tournament, name="").get_absolute_url(), user=organiser)

    expect(page.get_by_role("alert")).to_have_text("An event needs a name.")
    expect(page.get_by_role("link", name="Go back")).to_have_attribute("href", "/before/")


@pytest.mark.django_db(transaction=True)
def test_a_job_is_done_by_the_worker_if_there_is_one_and_otherwise_here(tournament, worker):
    start_job(job_kinds.NAME_PROCESS, tournament, build.ACTOR, title="Who is there?")

    job = wait_for(Job.objects.filter(status=Job.Status.DONE).first, "the job")

    assert (job.result_address == f"/{os.getpid()}/") == (worker is None)
