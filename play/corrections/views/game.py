"""One game: its history, and every way of putting it right."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from play.corrections.choices import ChoiceNeeded, save_knowingly
from scoring.engine.checks import queries
from scoring.forms.scores import DecisionForm, ScoreForm
from scoring.models import Result
from scoring.services.disputes import claims_about
from scoring.services.games import Status, result_of, rule_of, rules_for, status_of, title_of, with_status
from scoring.services.history import history_of
from scoring.services.reports import report_result
from scoring.services.rulings import clear_result, record_forfeit, rule_on_dispute
from tournaments.access import actor_of, corrector, rights_of
from tournaments.errors import Refusal
from tournaments.forms.rendering import refusals_as_messages, refusals_on
from tournaments.forms.values import whole_number
from tournaments.line_ups import side_names
from tournaments.models import Game
from tournaments.services.transactions import Actor

#: Messages and their levels, held back until it is known that the change is saved.
Notes = list[tuple[int, str]]


@corrector
def game_page(request: HttpRequest, game: Game) -> HttpResponse:
    current = with_status(Game.with_retired.filter(pk=game.pk)).get()
    result, rules = result_of(current), rules_for(game)
    scoring = "token" in request.POST
    names = side_names(game)
    form = ScoreForm(request.POST if scoring else None, rules=rules, result=result, names=names)
    decision = DecisionForm(request.POST if request.POST and not scoring else None)

    if form.is_valid() and result and form.cleaned_data["score"] == result.score:
        messages.info(request, _("That is the result already, so nothing was changed."))
        return redirect("play:game", game.pk)
    sent, choice = form if scoring else decision, None
    if sent.is_valid():
        try:
            with refusals_on(sent):
                _carry_out(request, game, sent)
                return redirect("play:game", game.pk)
        except ChoiceNeeded as needed:
            choice = needed

    status = status_of(current)
    context = {
        "game": game,
        "title": title_of(game),
        "status": status,
        "result": result,
        "rules": rules,
        "rule": rule_of(game),
        "history": history_of(game),
        "claims": claims_about([current])[game.pk] if status == Status.DISPUTED else [],
        "form": form,
        "decision": decision,
        "choice": choice,
        "sent": sent,
        "is_open": game.pool.stage.is_public
        and not (game.retired or game.is_bye or game.pool.stage.locks(game.number)),
    }
    return render(request, "play/game/game.html", context)


def _carry_out(request: HttpRequest, game: Game, form: ScoreForm | DecisionForm) -> None:
    event, actor = game.pool.stage.event, actor_of(request)
    notes, option = save_knowingly(
        event,
        actor,
        partial(_save, game, actor, form)
        if isinstance(form, ScoreForm)
        else partial(_decide, game, actor, form, whole_number(request.POST, "seen")),
        chosen=request.POST.get("chosen", ""),
        may_decide=rights_of(request.user, event.tournament).organise,
    )
    for level, text in notes:
        messages.add_message(request, level, text)
    if option and option.apply:
        with refusals_as_messages(request):
            option.apply(actor)
            messages.success(request, " ".join(option.effects))


def _save(game: Game, actor: Actor, form: ScoreForm) -> Notes:
    data = form.cleaned_data
    receipt = report_result(
        game,
        actor,
        data["score"],
        key=form.key,
        replaces=data["replaces"],
        reason=data["reason"],
        may_correct=True,
    )
    doubts = [(messages.WARNING, query.message) for query in queries(data["score"], form.rules)]
    if receipt.disputed:
        text = _("Another result arrived while you were typing. Both are kept: choose one.")
        return [(messages.WARNING, text), *doubts]
    return [(messages.SUCCESS, _("Saved %(score)s.") % {"score": data["score"]}), *doubts]


def _decide(game: Game, actor: Actor, form: DecisionForm, seen: int | None) -> Notes:
    """`seen` is the id of the report that the page showed as the result, or 0 if it showed none."""
    data = form.cleaned_data
    standing = Result.objects.filter(game=game).values_list("report", flat=True).first() or 0
    if seen not in (None, standing):
        raise Refusal(
            _("The result has changed since you opened this page, so nothing was done. Look again.")
        )
    if data["uphold"]:
        ruling = rule_on_dispute(game, actor, uphold=data["uphold"], reason=data["why"])
        text = _("%(score)s stands.") % {"score": ruling.score}
    elif data["clear"]:
        clear_result(game, actor, reason=data["why"])
        text = _("The result was cleared. It is still in the history.")
    else:
        sides = {"a": game.side_a, "b": game.side_b}
        by = [entrant for side, entrant in sides.items() if entrant and side in data["forfeit"]]
        record_forfeit(game, actor, by=by, reason=data["why"])
        text = _("The forfeit was recorded.")
    return [(messages.SUCCESS, text)]
