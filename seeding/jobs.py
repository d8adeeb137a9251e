"""Seeding's background work."""

from typing import Any

from django.urls import reverse

from seeding.rotation.services.seating import DrawOptions, draw_seats
from tournaments.models import Stage
from tournaments.services.jobs import Run, job_kind


@job_kind("draw_seats")
def draw(run: Run, stage_id: int, options: dict[str, Any]) -> str:
    stage = Stage.objects.select_related("event__tournament").get(pk=stage_id)
    draw_seats(stage, run.actor, DrawOptions(**options), progress=run.progress)
    return reverse("play:draw", args=[stage_id])
