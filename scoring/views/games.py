"""One game: its history, and every way of putting it right."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from scoring.engine.rules import queries
from scoring.forms.scores import DecisionForm, ScoreForm
from scoring.services.games import result_of, rules_of, status_of, with_status
from scoring.services.history import history_of
from scoring.services.reports import report_result
from scoring.services.rulings import clear_result, record_forfeit, rule_on_dispute
from tournaments.access import actor_of, corrector
from tournaments.forms.rendering import refusals_on
from tournaments.models import Game


@corrector
def game_page(request: HttpRequest, game: Game) -> HttpResponse:
    current = with_status(Game.with_retired.filter(pk=game.pk)).get()
    result, rules = result_of(current), rules_of(game.pool.stage, game.race_to)
    scoring = "token" in request.POST
    names = (str(game.side_a), str(game.side_b))
    form = ScoreForm(request.POST if scoring else None, rules=rules, result=result, names=names)
    decision = DecisionForm(request.POST if request.POST and not scoring else None)

    if form.is_valid():
        if result and form.cleaned_data["score"] == result.score:
            messages.info(request, _("That is the result already, so nothing was changed."))
            return redirect("scoring:game", game.pk)
        with refusals_on(form):
            _save(request, game, form)
            return redirect("scoring:game", game.pk)
    if decision.is_valid():
        with refusals_on(decision):
            _decide(request, game, decision)
            return redirect("scoring:game", game.pk)

    history = history_of(game)
    context = {
        "game": game,
        "status": status_of(current),
        "result": result,
        "rules": rules,
        "history": history,
        "disputing": [step for step in history if step.in_open_dispute],
        "form": form,
        "decision": decision,
        "is_open": game.pool.stage.is_public and not (game.retired or game.is_bye or game.pool.stage.locked),
    }
    return render(request, "scoring/game.html", context)


def _save(request: HttpRequest, game: Game, form: ScoreForm) -> None:
    data = form.cleaned_data
    receipt = report_result(
        game,
        actor_of(request),
        data["score"],
        key=form.key,
        replaces=data["replaces"],
        reason=data["reason"],
        may_correct=True,
    )
    if receipt.disputed:
        messages.warning(
            request, _("Another result arrived while you were typing. Both are kept: choose one.")
        )
    else:
        messages.success(request, _("Saved %(score)s.") % {"score": data["score"]})
    for query in queries(data["score"], form.rules):
        messages.warning(request, query.message)


def _decide(request: HttpRequest, game: Game, form: DecisionForm) -> None:
    data, actor = form.cleaned_data, actor_of(request)
    if data["uphold"]:
        ruling = rule_on_dispute(game, actor, uphold=data["uphold"], reason=data["why"])
        messages.success(request, _("%(score)s stands.") % {"score": ruling.score})
    elif data["clear"]:
        clear_result(game, actor, reason=data["why"])
        messages.success(request, _("The result was cleared. It is still in the history."))
    else:
        sides = {"a": game.side_a, "b": game.side_b}
        by = [entrant for side, entrant in sides.items() if entrant and side in data["forfeit"]]
        record_forfeit(game, actor, by=by, reason=data["why"])
        messages.success(request, _("The forfeit was recorded."))
