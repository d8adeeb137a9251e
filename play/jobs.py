"""The hall's background work."""

from random import Random

from django.urls import reverse

from play.rehearsal.practice import Extent, play_on
from tournaments.services.jobs import Run, job_kind


@job_kind("rehearse")
def rehearse(run: Run, event_id: int, extent: str) -> str:
    play_on(run.tournament.events.get(pk=event_id), Extent(extent), run.actor, Random(), run.progress)
    return reverse("play:rehearse", args=[event_id])
