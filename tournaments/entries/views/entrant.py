"""One entry: its details, its players, and taking it out."""

from collections.abc import Callable
from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.access import actor_of, organiser
from tournaments.entries.forms import EntrantForm, PersonForm, PlayerForm
from tournaments.entries.services import entrants, players
from tournaments.errors import Refusal
from tournaments.forms.rendering import refusals_as_messages, refusals_on
from tournaments.forms.values import whole_number
from tournaments.models import Applicant, Entrant
from tournaments.partners import means_no_partner
from tournaments.services.club_records import withheld_from
from tournaments.services.transactions import Actor, changing


@organiser
def entrant(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    data, actor, in_play = request.POST or None, actor_of(request), entrants.is_in_play(entrant)
    form = EntrantForm(data, copy(entrant), in_play=in_play)
    withheld = withheld_from(actor.user, entrant.event.tournament.organisation_id)
    # Someone who has joined the entry since the page was opened is not on it.
    people = [
        PlayerForm(data if f"{prefix}-name" in request.POST else None, instance=copy(each), prefix=prefix)
        for each in entrant.players
        if each.pk not in withheld
        for prefix in [f"player{each.pk}"]
    ]
    sent = [person for person in people if person.is_bound]
    if all([form.is_valid(), *(person.is_valid() for person in sent)]):
        with refusals_on(form), changing(entrant.event.tournament, actor):
            for person in sent:
                players.edit_player(person.instance, actor, **person.changes)
            entrants.edit_entrant(form.instance, actor, **form.entrant_fields())
            messages.success(request, _("Saved %(name)s.") % {"name": form.instance})
            return redirect("tournaments:entrants", entrant.event_id)
    others = entrant.event.entrants.filter(partner=None).exclude(pk=entrant.pk)
    context = {
        "entrant": entrant,
        "form": form,
        "people": people,
        "withheld": [each for each in entrant.players if each.pk in withheld],
        "in_play": in_play,
        "applicants": Applicant.objects.filter(player__in=entrant.players, choices__event=entrant.event_id),
        "seated": entrant.seats.exists(),
        "also_alone": [each for each in others if each.needs_partner] if entrant.needs_partner else [],
    }
    return render(request, "tournaments/entrants/entrant.html", context)


@organiser
def substitute(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    """`leaving` names the player who goes. Without one, a partner is added."""
    leaving = next(
        (each for each in entrant.players if each.pk == whole_number(request.GET, "leaving")), None
    )
    data = request.POST.copy()
    if entrant.event.is_doubles and data and means_no_partner(data.get("player-name", "")):
        data["player-name"] = ""
    form = PersonForm(
        data or None,
        entrant.event,
        prefix="player",
        label=_("Substitute") if leaving else _("Partner"),
        required=not (leaving and entrant.partner),
    )
    form.fields["name"].widget.attrs["autofocus"] = True
    if form.is_valid():
        with refusals_on(form):
            after = copy(entrant)
            entrants.substitute(after, actor_of(request), leaving=leaving, joining=form.player)
            players.keep_new_towns([form.player], actor_of(request))
            messages.success(request, _("The entry is now %(name)s.") % {"name": after})
            return redirect("tournaments:entrant", entrant.pk)
    context = {"entrant": entrant, "form": form, "leaving": leaving}
    return render(request, "tournaments/entrants/substitute.html", context)


@organiser
@require_POST
def mark_paid(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    try:
        entrants.edit_entrant(entrant, actor_of(request), paid="paid" in request.POST)
    except Refusal as refusal:
        return HttpResponse(str(refusal), status=409, content_type="text/plain; charset=utf-8")
    return HttpResponse(status=204)


@organiser
@require_POST
def pair(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    other = get_object_or_404(entrant.event.entrants, pk=whole_number(request.POST, "other"))
    with refusals_as_messages(request):
        entrants.pair(entrant, other, actor_of(request))
        messages.success(request, _("The entry is now %(name)s.") % {"name": entrant})
    return redirect("tournaments:entrant", entrant.pk)


def _act(
    request: HttpRequest, entrant: Entrant, service: Callable[[Entrant, Actor], None], done: str
) -> None:
    with refusals_as_messages(request):
        service(entrant, actor_of(request))
        messages.success(request, done % {"name": entrant})


@organiser
@require_POST
def cancel(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    _act(request, entrant, entrants.cancel_entry, _("Withdrew %(name)s."))
    return redirect("tournaments:entrant", entrant.pk)


@organiser
@require_POST
def confirm(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    _act(request, entrant, entrants.confirm_entry, _("Confirmed %(name)s."))
    return redirect("tournaments:entrant", entrant.pk)


@organiser
@require_POST
def delete(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    _act(request, entrant, entrants.delete_entrant, _("Deleted %(name)s."))
    return redirect("tournaments:entrants", entrant.event_id)
