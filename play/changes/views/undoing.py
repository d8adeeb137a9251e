"""The changes of plan that stand in an event, and undoing them."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from django_stubs_ext import StrOrPromise

from play.changes.services import early_finish, late_entries, tables, withdrawals
from play.changes.services.effects import detours
from play.schedules.in_play import stage_in_play
from tournaments.access import View, actor_of, organiser, scope
from tournaments.forms.rendering import refusals_as_messages
from tournaments.models import Entrant, Event, Seat


@organiser
def changes(request: HttpRequest, event: Event) -> HttpResponse:
    stage, entrants = stage_in_play(event), Entrant.objects.filter(event=event)
    forfeits = [(game, withdrawals.forfeiters(game)) for game in withdrawals.forfeited_games(event)]
    latecomers = Seat.objects.filter(pool__stage=stage, joined_late=True, left=False)
    made = {
        "gone": list(entrants.filter(status__in=withdrawals.GONE).exclude(stand_in=True, seats=None)),
        # The forfeits of someone who has left are undone with the withdrawal.
        "forfeits": [
            (game, by) for game, by in forfeits if all(e.status not in withdrawals.GONE for e in by)
        ],
        "latecomers": list(latecomers.with_names()),
        "stayers": list(entrants.filter(fixed_table__isnull=False, status=Entrant.Status.CONFIRMED)),
        "closed_tables": event.closed_tables,
        "finished_early": stage and stage.finished_early,
    }
    context = {"in_play": stage, "any_made": any(made.values()), "detours": detours(stage) if stage else []}
    return render(request, "play/changes/hub.html", context | made)


def _undoing(service: Callable[..., None], done: StrOrPromise) -> View:
    """A view that calls `service` with what its route names. `done` may name those things too."""

    @organiser
    @require_POST
    def undo(request: HttpRequest, **subjects: Any) -> HttpResponse:
        with refusals_as_messages(request):
            service(**subjects, actor=actor_of(request))
            messages.success(request, done % subjects)
        return redirect("play:changes", scope(request)["event"].pk)

    return undo


reinstate = _undoing(withdrawals.reinstate, _("%(entrant)s is back in the event."))
undo_forfeit = _undoing(withdrawals.undo_forfeit, _("The game is to be played after all."))
undo_late_entry = _undoing(late_entries.undo_late_entry, _("%(entrant)s no longer has a seat."))
move_as_usual = _undoing(tables.move_as_usual, _("%(entrant)s moves between tables as usual."))
reopen_table = _undoing(tables.reopen_table, _("Table %(table)d is back in use."))
play_on = _undoing(early_finish.play_on, _("%(stage)s is played to the end."))
