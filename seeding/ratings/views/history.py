"""An organisation's past results, and whose names are in them."""

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from seeding.ratings.forms.history import LinkNameForm
from seeding.ratings.services.finished_events import finished_events
from seeding.ratings.services.history import (
    delete_imported_events,
    imported_events,
    known_classes,
    set_class,
)
from seeding.ratings.services.name_matches import name_matches, settle_names
from tournaments.access import actor_of, signed_in, user_of
from tournaments.forms.rendering import refusals_as_messages, refusals_on
from tournaments.forms.values import whole_numbers
from tournaments.models import Event, Organisation, Role, Stage
from tournaments.names import fold
from tournaments.services.club_records import clubs_open_to
from tournaments.services.tournaments import organisation_of

ANSWERS = {"same": True, "different": False, "open": None}


def organisation_or_404(user: User, pk: int) -> Organisation:
    return get_object_or_404(clubs_open_to(user), pk=pk)


@signed_in
def own_history(request: HttpRequest) -> HttpResponse:
    return redirect("seeding:records", organisation_of(user_of(request)).pk)


def _act_on_ticked(request: HttpRequest, organisation: Organisation) -> None:
    imported, own = whole_numbers(request.POST, "imported"), whole_numbers(request.POST, "own")
    if not imported and not own:
        messages.error(request, _("Tick the events first."))
    elif "delete" not in request.POST:
        set_class(
            organisation, actor_of(request), request.POST.get("event_class", ""), imported=imported, own=own
        )
        count = len(imported) + len(own)
        done = ngettext("Set the class of %(count)d event.", "Set the class of %(count)d events.", count)
        messages.success(request, done % {"count": count})
    elif own:
        messages.error(request, _("An event that was run in Twenties is deleted from its own settings."))
    else:
        delete_imported_events(organisation, imported)
        done = ngettext("Deleted %(count)d event.", "Deleted %(count)d events.", len(imported))
        messages.success(request, done % {"count": len(imported)})


@signed_in
def records(request: HttpRequest, organisation: int) -> HttpResponse:
    owner = organisation_or_404(user_of(request), organisation)
    if request.method == "POST":
        with refusals_as_messages(request):
            _act_on_ticked(request, owner)
        return redirect(request.get_full_path())

    imported = imported_events(owner)
    events = [("imported", *each) for each in imported.items()]
    events += [("own", *each) for each in finished_events(owner).items()]
    query = request.GET.get("q", "")
    words = fold(query).split()
    shown = [
        (origin, pk, each, Event.Division(each.division).label)
        for origin, pk, each in sorted(events, key=lambda row: row[2].date, reverse=True)
        if all(
            word in fold(f"{each.name} {each.date} {each.event_class} {each.division} {each.category}")
            for word in words
        )
    ]
    waiting = Event.objects.filter(
        tournament__organisation=owner,
        stages__position=1,
        stages__status__in=[Stage.Status.PLANNED, Stage.Status.DRAWN],
    )
    user = user_of(request)
    if not user.is_superuser:
        waiting = waiting.filter(tournament__roles__user=user, tournament__roles__kind=Role.Kind.ORGANISER)
    context = {
        "organisation": owner,
        "total": len(events),
        "events": shown,
        "query": query,
        "classes": known_classes(owner),
        "imports": owner.history_imports.annotate(count=Count("events")).order_by("-id"),
        "uncertain": sum(match.is_uncertain for match in name_matches(owner, imported.values())),
        "waiting": waiting.select_related("tournament").order_by("tournament__date", "pk")[:12],
    }
    return render(request, "seeding/ratings/history.html", context)


@signed_in
def names(request: HttpRequest, organisation: int) -> HttpResponse:
    owner = organisation_or_404(user_of(request), organisation)
    history = imported_events(owner).values()
    matches = name_matches(owner, history)
    link = LinkNameForm(request.POST if "link" in request.POST else None, organisation=owner, history=history)
    rows = [
        (match, field, request.POST.get(field, ""))
        for match in matches
        for field in [f"{match.player.pk}:{match.past_name}"]
    ]
    if link.is_valid():
        with refusals_on(link):
            settle_names(owner, {(link.cleaned_data["player"].pk, link.cleaned_data["past_name"]): True})
            messages.success(request, _("Saved your answers."))
            return redirect(request.path)
    elif request.method == "POST" and not link.is_bound:
        answers = {
            (each.player.pk, each.past_name): ANSWERS[said] for each, _field, said in rows if said in ANSWERS
        }
        with refusals_as_messages(request):
            settle_names(owner, answers)
            messages.success(request, _("Saved your answers."))
            return redirect(request.path)
    context = {
        "organisation": owner,
        "uncertain": [row for row in rows if row[0].is_uncertain],
        "identical": [row for row in rows if row[0].state == "identical"],
        "settled": [row for row in rows if row[0].state in ("confirmed", "rejected")],
        "link": link,
    }
    return render(request, "seeding/ratings/name_matches.html", context)
