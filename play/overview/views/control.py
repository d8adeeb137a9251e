"""The control desk, and the decisions that are made from it."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from play.corrections.choices import ChoiceNeeded, save_knowingly
from play.overview.control import control_of, devices_at, stages_with_disputes
from play.overview.grid import Mark, grid_of
from scoring.services.games import title_of
from scoring.services.own_games import accept_unconfirmed
from scoring.services.rulings import lock_stage, rule_on_dispute
from scoring.views.stages import scores_context
from tournaments.access import actor_of, corrector, organiser, scorekeeper
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_number
from tournaments.line_ups import side_names
from tournaments.models import Event, Game, Stage

MISSING_LISTED = 40
# Beside the cards that would bring them in.
MISSING_LISTED_ON_PAPER = 6


@scorekeeper
@require_safe
@never_cache
@gzip_page
def control(request: HttpRequest, event: Event) -> HttpResponse:
    context = scores_context(request, event, stages_with_disputes(event))
    if stage := context["stage"]:
        found = control_of(stage)
        grid = grid_of(stage, found)
        listed = MISSING_LISTED_ON_PAPER if found.cards_to_come else MISSING_LISTED
        context |= {
            "control": found,
            "missing": found.missing[:listed],
            "more_missing": len(found.missing[listed:]),
            "grid": grid,
            # A small grid has room for the scores.
            "roomy": len(grid) == 1 or stage.has_brackets,
            "marks": list(Mark),
        }
    return render(request, "play/control/control.html", {**context, "devices": devices_at(event)})


@scorekeeper
@require_safe
@never_cache
def device_contacts(request: HttpRequest, event: Event) -> HttpResponse:
    """Asked for on a timer, since a tablet's contact is no change to the event."""
    return render(request, "play/control/_devices.html", {"devices": devices_at(event)})


@corrector
@require_POST
def rule(request: HttpRequest, game: Game) -> HttpResponse:
    actor, upheld = actor_of(request), whole_number(request.POST, "uphold") or 0
    with refusals_as_messages(request):
        try:
            ruling, _option = save_knowingly(
                game.pool.stage.event, actor, partial(rule_on_dispute, game, actor, uphold=upheld)
            )
        except ChoiceNeeded:
            # The game's page takes the same ruling, and offers the choices.
            return redirect("play:game", game.pk, preserve_request=True)
        first, second = side_names(game)
        values = {"game": title_of(game), "a": first, "score": ruling.score, "b": second}
        messages.success(request, _("%(game)s: %(a)s %(score)s %(b)s stands.") % values)
    return _back_to(game.pool.stage)


@scorekeeper
@require_POST
def accept(request: HttpRequest, game: Game) -> HttpResponse:
    with refusals_as_messages(request):
        receipt = accept_unconfirmed(game, actor_of(request), whole_number(request.POST, "report"))
        if receipt.disputed:
            messages.warning(request, _("Another result arrived first. Both are kept, as a dispute."))
        else:
            messages.success(request, _("Saved %(score)s.") % {"score": receipt.report.score})
    return _back_to(game.pool.stage)


@organiser
@require_POST
def lock(request: HttpRequest, stage: Stage) -> HttpResponse:
    lock_stage(stage, actor_of(request), locked="unlock" not in request.POST)
    return _back_to(stage)


def _back_to(stage: Stage) -> HttpResponse:
    return redirect(reverse("play:control", args=[stage.event_id], query={"stage": stage.position}))
