"""The page to wait on while a job runs."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from tournaments import access
from tournaments.models import Job, Tournament


@access.organiser
@never_cache
def job(request: HttpRequest, tournament: Tournament, job_id: UUID) -> HttpResponse:
    found = get_object_or_404(tournament.jobs, pk=job_id)
    if "HX-Request" in request.headers:
        if found.status in (Job.Status.DONE, Job.Status.FAILED):
            return HttpResponse(headers={"HX-Refresh": "true"})
        return render(request, "tournaments/jobs/progress.html", {"job": found})
    if found.status == Job.Status.DONE:
        return redirect(found.result_address)
    context = {"job": found, "event": found.event, "tab_path": found.back_address}
    return render(request, "tournaments/jobs/job.html", context)
