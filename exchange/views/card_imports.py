"""Importing a past event's cards, and undoing that."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from exchange.cards.events import lacks_heading, played_events
from exchange.cards.importing import import_cards, preview_cards, undo_card_import
from exchange.forms.files import CardsForm
from exchange.models import CardImport
from scoring.cards import read_cards
from scoring.cards.rows import FIELDS, events_in
from tournaments.access import actor_of, organiser, signed_in, user_of
from tournaments.forms.rendering import refusals_on
from tournaments.models import Event, Tournament
from tournaments.sheets import read_table
from tournaments.views.uploads import Reading, ask_for_file

FAULTS_SHOWN = 200


@signed_in
def upload(request: HttpRequest) -> HttpResponse:
    reading = Reading.of(request, FIELDS)
    if reading is None:
        return ask_for_file(request, "exchange/cards/upload.html", {})
    chosen = request.GET.get("event", "")
    held = reading.read(lambda source: list(events_in(read_table(source, FIELDS)))) or []
    shown = {"reading": reading, "held": held if len(held) > 1 else [], "chosen": chosen}
    cards = reading.read(partial(read_cards, event=chosen))
    if cards is None:
        return render(request, "exchange/cards/preview.html", shown)

    heading = cards.pools[0].event
    initial = {"tournament": heading.tournament, "date": heading.date}
    form = CardsForm(request.POST or None, initial=initial, ask_heading=lacks_heading(cards))
    answers = form.cleaned_data if form.is_valid() else {}
    events = played_events(cards, answers.get("tournament", ""), answers.get("date", timezone.localdate()))
    if answers:
        with refusals_on(form):
            tiebreaks = answers["tiebreaks"].split(",")
            made = import_cards(user_of(request), events, file_name=reading.upload.name, tiebreaks=tiebreaks)
            reading.discard()
            if not made:
                messages.success(request, _("These cards were imported already."))
                return redirect("hall:home")
            done = _("Imported %(events)s. To undo this, go to the tournament’s Files page.")
            messages.success(request, done % {"events": ", ".join(map(str, made))})
            return redirect("hall:tournament", made[0].tournament_id)

    incoming = preview_cards(user_of(request), events)
    statuses = {each.status for each in incoming}
    context = {
        **shown,
        "cards": cards,
        "form": form,
        "incoming": incoming,
        "can_import": "new" in statuses and "different" not in statuses,
        "disputes": [(pool, game) for pool in cards.pools for game in pool.disputes],
        "faults": cards.faults[:FAULTS_SHOWN],
        "more_faults": max(len(cards.faults) - FAULTS_SHOWN, 0),
    }
    return render(request, "exchange/cards/preview.html", context)


@organiser
@require_POST
def undo(request: HttpRequest, event: Event) -> HttpResponse:
    if done := CardImport.objects.filter(event=event).first():
        undo_card_import(done, actor_of(request))
        messages.success(request, _("Undid the import of %(name)s.") % {"name": event})
    if Tournament.objects.filter(pk=event.tournament_id).exists():
        return redirect("exchange:files", event.tournament_id)
    return redirect("hall:home")
