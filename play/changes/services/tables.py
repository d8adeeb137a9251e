"""An entrant who stays at one table, and a board that is taken out of use."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from play.schedules.in_play import stage_in_play
from play.schedules.replanning import replan
from tournaments.errors import Refusal
from tournaments.models import Entrant, Event, Game, Seat
from tournaments.services.transactions import Actor, Change, changing


def stay_at_table(entrant: Entrant, actor: Actor, *, table: int | None = None, from_game: int = 1) -> int:
    """Bring every opponent to `table`, in this stage and the later ones. Nobody's opponents change.

    Without a `table`, the entrant stays where their next game is.
    """
    event = entrant.event
    with changing(event.tournament, actor) as change:
        event.refresh_tables()
        table = table or _next_table(entrant, from_game)
        _check_open(event, table)
        if other := _who_stays_at(event, table).exclude(pk=entrant.pk).first():
            raise Refusal(_("%(name)s already stays at that table.") % {"name": other}, field="table")
        entrant.fixed_table = table
        entrant.save(update_fields=["fixed_table"])
        _replan(event, change, from_game)
        text = _("%(name)s stays at table %(table)d") % {"name": entrant, "table": table}
        change.record("entrant.stays", text, event=event)
    return table


def move_as_usual(entrant: Entrant, actor: Actor) -> None:
    """Undo `stay_at_table`."""
    with changing(entrant.event.tournament, actor) as change:
        entrant.fixed_table = None
        if Entrant.objects.filter(pk=entrant.pk, fixed_table__isnull=False).update(fixed_table=None):
            _replan(entrant.event, change)
            text = _("%(name)s moves between tables as usual") % {"name": entrant}
            change.record("entrant.moves", text, event=entrant.event)


def close_table(event: Event, table: int, actor: Actor, *, from_game: int = 1) -> None:
    """Its games go to a spare table of the event or, if there is none, wait for a board to be free."""
    with changing(event.tournament, actor) as change:
        event.refresh_tables()
        _check_open(event, table)
        if len(event.tables) == 1:
            raise Refusal(_("That is the event’s last open table."), field="table")
        if stayer := _who_stays_at(event, table).first():
            message = _("%(name)s stays at that table. Choose another table for them first.")
            raise Refusal(message % {"name": stayer}, field="table")
        event.closed_tables = sorted([*event.closed_tables, table])
        event.save(update_fields=["closed_tables"])
        _replan(event, change, from_game)
        change.record("table.closed", _("Took table %(table)d out of use") % {"table": table}, event=event)


def reopen_table(event: Event, table: int, actor: Actor) -> None:
    with changing(event.tournament, actor) as change:
        event.refresh_from_db(fields=["closed_tables"])
        if table not in event.closed_tables:
            raise Refusal(_("Table %(table)d is not out of use.") % {"table": table}, field="table")
        event.closed_tables.remove(table)
        event.save(update_fields=["closed_tables"])
        _replan(event, change)
        change.record("table.reopened", _("Put table %(table)d back in use") % {"table": table}, event=event)


def _replan(event: Event, change: Change, from_game: int = 1) -> None:
    if stage := stage_in_play(event):
        replan(stage, change, from_game=from_game)


def _check_open(event: Event, table: int) -> None:
    if table in event.closed_tables:
        raise Refusal(_("Table %(table)d is out of use.") % {"table": table}, field="table")
    if table not in event.tables:
        message = _("%(event)s has tables %(first)d to %(last)d.")
        raise Refusal(
            message % {"event": event, "first": event.first_table, "last": event.last_table}, field="table"
        )


def _who_stays_at(event: Event, table: int) -> QuerySet[Entrant]:
    return Entrant.objects.filter(event=event, fixed_table=table, status=Entrant.Status.CONFIRMED)


def _next_table(entrant: Entrant, from_game: int) -> int:
    stage = stage_in_play(entrant.event)
    games = Game.objects.of(entrant).filter(pool__stage=stage, number__gte=from_game, result=None)
    seats = Seat.objects.filter(entrant=entrant, pool__stage=stage)
    tables = [*games.values_list("table", flat=True), *seats.values_list("table", flat=True)]
    if table := next(filter(None, tables), None):
        return table
    raise Refusal(_("They have no table yet. Say which they should stay at."), field="table")
