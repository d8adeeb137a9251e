"""The queue that carries jobs to workers when there is a Redis: `celery -A config.celery worker`."""

import logging
import os
from uuid import UUID

from celery import Celery
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("twenties")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["tournaments"])


def enqueue(job_id: UUID) -> bool:
    """Offer a job to the workers, and say whether Redis took the message."""
    try:
        app.send_task("tournaments.tasks.do_job", [str(job_id)], retry=False)
    except OperationalError as error:
        logger.warning("Redis did not answer, so a job runs in the web process: %s", error)
        return False
    return True
