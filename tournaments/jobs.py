"""This app's background work."""

from django.urls import reverse

from tournaments.mail.delivery import deliver
from tournaments.services.jobs import Run, job_kind


@job_kind("send_mail")
def send_mail(run: Run) -> str:
    deliver(run.tournament)
    return reverse("tournaments:outbox", args=[run.tournament.pk])
