"""Checking the placings, and declaring them final."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from play.advancing.forms import FinishForm
from play.advancing.services.finishing import finish_event, preview_finish, reopen_event
from tournaments.access import actor_of, organiser
from tournaments.forms.rendering import refusals_as_messages, refusals_on
from tournaments.models import Event


@organiser
def finish(request: HttpRequest, event: Event) -> HttpResponse:
    form = FinishForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            finish_event(event, actor_of(request), **form.cleaned_data)
            messages.success(request, _("%(event)s is finished.") % {"event": event})
            return redirect("play:finish", event.pk)
    with refusals_as_messages(request):
        return render(request, "play/advance/finish.html", {"form": form, "ending": preview_finish(event)})
    return redirect("hall:event", event.pk)


@organiser
@require_POST
def reopen(request: HttpRequest, event: Event) -> HttpResponse:
    with refusals_as_messages(request):
        reopen_event(event, actor_of(request), seen=request.POST.get("seen", ""))
    return redirect("play:finish", event.pk)
