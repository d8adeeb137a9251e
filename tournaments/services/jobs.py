"""Work done in the background: by a Celery worker when there is one, and otherwise on a thread.

An app declares its kinds of job in its `jobs` module. A job whose process dies is run again from the start,
so its work must be safe to repeat.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from threading import Event, Thread
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules, import_string
from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.models import Job, Tournament
from tournaments.services.transactions import Actor, changing

logger = logging.getLogger(__name__)

PULSE_SECONDS = 0.4
#: How long a worker has to take a job before the web process does it.
WORKER_WAIT = timedelta(seconds=2)
ABANDONED_AFTER = timedelta(seconds=10)
KEPT_FOR = timedelta(days=1)
MOST_ATTEMPTS = 3
UNFINISHED = (Job.Status.WAITING, Job.Status.RUNNING)


@dataclass
class Run:
    """What a job's function is given, before its own arguments."""

    tournament: Tournament
    actor: Actor
    percent: int = 0

    def progress(self, fraction: float) -> None:
        """Say how much is done, from 0 to 1. This touches no database, so call it freely."""
        self.percent = max(0, min(100, round(100 * fraction)))


#: Does the work, and returns the address of the page that shows its result.
Work = Callable[..., str]

_kinds: dict[str, Work] = {}
#: A laptop that has slept makes these look abandoned.
_running_here: set[UUID] = set()


def job_kind(name: str) -> Callable[[Work], Work]:
    def register(work: Work) -> Work:
        _kinds[name] = work
        return work

    return register


def start_job(
    kind: str, tournament: Tournament, actor: Actor, *, title: str, back: str = "", **arguments: Any
) -> Job:
    """Queue a job, or return the same one if it is under way. `arguments` must fit in JSON.

    `back` is the address to return to if it is refused.
    """
    with changing(tournament, actor):
        job = tournament.jobs.filter(kind=kind, arguments=arguments, status__in=UNFINISHED).first()
        if job is None:
            job = tournament.jobs.create(
                kind=kind,
                arguments=arguments,
                title=title[:300],
                user=actor.user,
                actor=actor.name[:200],
                back_address=back,
            )
            transaction.on_commit(lambda: _hand_over(job.pk))
    return job


def run_job(job_id: UUID | str) -> None:
    """Do a job now, unless it is finished or someone else has it."""
    job = _claim(job_id)
    if job is None:
        return
    ours = Job.objects.filter(pk=job.pk, attempts=job.attempts, status=Job.Status.RUNNING)
    run = Run(job.tournament, Actor(job.actor, job.user))
    try:
        if job.attempts > MOST_ATTEMPTS:
            raise Refusal(_("This was interrupted several times and has been given up. Try it again."))
        autodiscover_modules("jobs")
        with _pulse(job.pk, ours, run), timezone.override(job.tournament.zone):
            address = _kinds[job.kind](run, **job.arguments)
    except Refusal as refusal:
        ours.update(status=Job.Status.FAILED, error=str(refusal))
    except DatabaseError:
        # Left unfinished, to be taken up again once the database is back.
        logger.exception("The database failed during the job “%s”.", job)
    except Exception:
        logger.exception("The job “%s” failed.", job)
        ours.update(status=Job.Status.FAILED, error=_("Twenties met a fault. The server’s log has details."))
    else:
        ours.update(status=Job.Status.DONE, percent=100, result_address=address)


def resume_jobs() -> list[Thread]:
    """Do here the jobs that no worker took or whose process died, and forget those long finished."""
    old = Job.objects.exclude(status__in=UNFINISHED).filter(seen_at__lt=timezone.now() - KEPT_FOR)
    if old.exists():
        old.delete()
    untaken = Q(status=Job.Status.WAITING, seen_at__lt=timezone.now() - WORKER_WAIT)
    due = Job.objects.filter(untaken | _abandoned()).values_list("pk", flat=True)
    return [_on_a_thread(job_id) for job_id in due if job_id not in _running_here]


def _abandoned() -> Q:
    # A job that was last seen in the future was seen before the clock was set back.
    now = timezone.now()
    return Q(status__in=UNFINISHED) & ~Q(seen_at__range=(now - ABANDONED_AFTER, now + ABANDONED_AFTER))


def _claim(job_id: UUID | str) -> Job | None:
    free = Job.objects.filter(Q(status=Job.Status.WAITING) | _abandoned(), pk=job_id)
    with transaction.atomic():
        if not free.update(status=Job.Status.RUNNING, attempts=F("attempts") + 1, seen_at=timezone.now()):
            return None
        return Job.objects.select_related("tournament", "user").get(pk=job_id)


def _hand_over(job_id: UUID) -> None:
    if not (settings.JOB_QUEUE and import_string(settings.JOB_QUEUE)(job_id)):
        _on_a_thread(job_id)


def _on_a_thread(job_id: UUID) -> Thread:
    def run() -> None:
        # If the database fails, the job stays as it is and is resumed later.
        with closing(connection), suppress(DatabaseError):
            run_job(job_id)

    thread = Thread(target=run, name="job", daemon=True)
    thread.start()
    return thread


@contextmanager
def _pulse(job_id: UUID, job: QuerySet[Job], run: Run) -> Iterator[None]:
    """Store a job's progress from another thread, which also shows that its process is alive."""
    finished = Event()

    def beat() -> None:
        while not finished.wait(PULSE_SECONDS):
            with closing(connection), suppress(DatabaseError):
                job.update(percent=run.percent, seen_at=timezone.now())

    # Inside a transaction no other connection can see the job.
    if not connection.in_atomic_block:
        Thread(target=beat, name="job pulse", daemon=True).start()
    _running_here.add(job_id)
    try:
        yield
    finally:
        _running_here.discard(job_id)
        finished.set()
