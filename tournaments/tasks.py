"""What a Celery worker does."""

from celery import shared_task

from tournaments.services.jobs import run_job


@shared_task
def do_job(job_id: str) -> None:
    run_job(job_id)
