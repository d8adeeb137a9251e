"""The changes of plan that stand in an event, and undoing them."""

from collections.abc import Callable
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from seeding.services.changes import early_finish, late_entries, tables, withdrawals
from seeding.services.changes.effects import detours
from seeding.services.schedules.in_play import stage_in_play
from tournaments.access import actor_of, organiser
from tournaments.forms.rendering import refusals_as_messages
from tournaments.models import Entrant, Event, Game, Seat, Stage
from tournaments.services.changes import Actor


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
        "latecomers": list(latecomers.select_related("entrant__player", "entrant__partner")),
        "stayers": list(entrants.filter(fixed_table__isnull=False, status=Entrant.Status.CONFIRMED)),
        "closed_tables": event.closed_tables,
        "finished_early": stage and stage.finished_early,
    }
    context = {"in_play": stage, "any_made": any(made.values()), "detours": detours(stage) if stage else []}
    return render(request, "seeding/changes/hub.html", context | made)


def _undo(request: HttpRequest, event: Event, service: Callable[[Actor], None], done: str) -> HttpResponse:
    with refusals_as_messages(request):
        service(actor_of(request))
        messages.success(request, done)
    return redirect("seeding:changes", event.pk)


@organiser
@require_POST
def reinstate(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    done = _("%(name)s is back in the event.") % {"name": entrant}
    return _undo(request, entrant.event, partial(withdrawals.reinstate, entrant), done)


@organiser
@require_POST
def undo_forfeit(request: HttpRequest, game: Game) -> HttpResponse:
    done = _("The game is to be played after all.")
    return _undo(request, game.pool.stage.event, partial(withdrawals.undo_forfeit, game), done)


@organiser
@require_POST
def undo_late_entry(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    done = _("%(name)s no longer has a seat.") % {"name": entrant}
    return _undo(request, entrant.event, partial(late_entries.undo_late_entry, entrant), done)


@organiser
@require_POST
def move_as_usual(request: HttpRequest, entrant: Entrant) -> HttpResponse:
    done = _("%(name)s moves between tables as usual.") % {"name": entrant}
    return _undo(request, entrant.event, partial(tables.move_as_usual, entrant), done)


@organiser
@require_POST
def reopen_table(request: HttpRequest, event: Event, table: int) -> HttpResponse:
    done = _("Table %(table)d is back in use.") % {"table": table}
    return _undo(request, event, partial(tables.reopen_table, event, table), done)


@organiser
@require_POST
def play_on(request: HttpRequest, stage: Stage) -> HttpResponse:
    done = _("%(stage)s is played to the end.") % {"stage": stage}
    return _undo(request, stage.event, partial(early_finish.play_on, stage), done)
