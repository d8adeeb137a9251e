"""The desk: one page, and the piece of it that holds the card being keyed."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from play.scorekeeping.saving_cards import Doubtful, save_card
from scoring.forms.desk import CardForm
from scoring.forms.match_cards import MatchCardForm
from scoring.services.desk.cards import DeskCard, card_of, pile_of
from scoring.services.desk.checks import Doubt, stray_doubts
from scoring.views.stages import scores_context
from tournaments.access import actor_of, rights_of, scorekeeper
from tournaments.errors import Refusal
from tournaments.forms.values import whole_number, whole_numbers
from tournaments.models import Event, Stage
from tournaments.services.events import events_in_slot


@scorekeeper
@require_safe
@never_cache
def desk(request: HttpRequest, event: Event) -> HttpResponse:
    context = scores_context(request, event, event.stages.public())
    pile = context["stage"] and pile_of(context["stage"])
    # Cards of events that are played side by side come to one desk, and share their numbers.
    alongside = events_in_slot(event.tournament, event.time_slot).exclude(pk=event.pk)
    return render(request, "scoring/desk/desk.html", {**context, "pile": pile, "alongside": alongside})


@scorekeeper
@require_safe
@never_cache
def open_card(request: HttpRequest, stage: Stage) -> HttpResponse:
    entrant = stage.event.entrants.filter(number__in=whole_numbers(request.GET, "number")).first()
    if entrant is None:
        message = _("Nobody in %(event)s has the number “%(number)s”.")
        return _answer(
            request, refusal=message % {"event": stage.event, "number": request.GET.get("number", "")}
        )
    card = card_of(stage, entrant)
    if not (card.played and stage.is_public):
        return _answer(
            request, refusal=_("%(name)s has no card in %(stage)s.") % {"name": entrant, "stage": stage}
        )
    return _card(request, _form(None, card, request.GET))


@scorekeeper
@require_POST
def send_card(request: HttpRequest, stage: Stage) -> HttpResponse:
    """Save a card. With `resume`, only draw again what the browser had kept of it."""
    entrant = get_object_or_404(stage.event.entrants, pk=whole_number(request.POST, "entrant"))
    form = _form(request.POST, card_of(stage, entrant, whole_number(request.POST, "match")), request.POST)
    if "resume" in request.POST or not form.is_valid():
        return _card(request, form, list(stray_doubts(form.card, form.strays)))
    rights = rights_of(request.user, stage.event.tournament)
    try:
        receipt = save_card(
            stage,
            entrant,
            actor_of(request),
            form.keying,
            seen=request.POST.getlist("seen"),
            may_correct=rights.correct,
        )
    except Doubtful as doubtful:
        return _card(request, form, doubtful.doubts)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return _card(request, form)
    return _answer(request, receipt=receipt, entrant=entrant, rights=rights)


def _form(data: QueryDict | None, card: DeskCard, asked: QueryDict) -> CardForm:
    return (
        MatchCardForm(data, card)
        if card.match
        else CardForm(data, card, by_rounds=asked.get("by") == "rounds")
    )


def _card(request: HttpRequest, form: CardForm, doubts: list[Doubt] | None = None) -> HttpResponse:
    resumed = "resume" in request.POST
    cells: dict[object, str] = {row.line.game.pk: row.cells[0].name for row in form.rows if row.cells}
    # Each problem is a message, with the name of the cell to look at.
    problems = [(doubt.message, cells.get(doubt.place, str(doubt.place))) for doubt in doubts or ()]
    errors = [] if resumed else [(text, name) for name, texts in form.errors.items() for text in texts]
    context = {"form": form, "card": form.card, "doubts": doubts, "problems": errors + problems}
    template = "scoring/desk/match_card.html" if form.card.match else "scoring/desk/card.html"
    return render(request, template, {**context, "errors": bool(errors)})


def _answer(request: HttpRequest, **context: Any) -> HttpResponse:
    return render(request, "scoring/desk/answer.html", context)
