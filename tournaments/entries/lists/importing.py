"""Carrying out a planned import, all or nothing, and undoing it."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db.models import QuerySet, RestrictedError
from django.utils.translation import gettext as _

from tournaments.entries.lists.planning import plan_import
from tournaments.entries.lists.plans import Edit, Outcome, PlannedRow
from tournaments.entries.services.clashes import Commitments, identity
from tournaments.entries.services.entrants import (
    delete_entries,
    number_taken,
    refuse_if_in_play,
    register_many,
)
from tournaments.entries.services.players import record_wherever_entered
from tournaments.errors import Refusal
from tournaments.messages import Message, MessageType
from tournaments.models import Entrant, EntryImport, Event, Player, Tournament
from tournaments.services.transactions import Actor, announce_big_change, changing
from tournaments.sheets.entries import EntryList
from tournaments.signals import renumbered

IMPORTED = MessageType("entrants.imported", "Imported %(file)s")
UNDONE = MessageType("entrants.import_undone", "Undid the import of %(file)s")
PLAYERS_EDITED = MessageType("player.edited_by_import", "%(cause)s", action="player.edited")

UNDOABLE_IMPORTS = 5
_SEEN_BY_THE_PUBLIC = ("name", "town", "club", "hidden")


def import_entries(
    tournament: Tournament,
    found: EntryList,
    actor: Actor,
    *,
    event: Event | None = None,
    event_names: Mapping[str, int] | None = None,
    leave_out: Collection[int] = (),
    previewed: str | None = None,
) -> list[PlannedRow]:
    """Import every row but those in `leave_out`. `previewed` is the fingerprint of the plan shown."""
    announce_big_change(_("Before importing %(file)s") % {"file": found.table.source.name})
    with changing(tournament, actor) as change:
        plan = plan_import(tournament, found, event=event, event_names=event_names)
        if previewed not in (None, plan.fingerprint):
            raise Refusal(_("The entrants have changed since the preview. Look it over again."))
        lines = [line for line in plan.lines if line.row not in leave_out]
        if faulty := next((line for line in lines if line.outcome == Outcome.FAULTY), None):
            message = _("Nothing was imported. Row %(row)d must be put right or left out: %(fault)s")
            raise Refusal(message % {"row": faulty.row, "fault": faulty.fault})
        lines = [line for line in lines if line.outcome in (Outcome.NEW, Outcome.CHANGED)]
        if lines:
            record = _write(lines, actor, EntryImport(tournament=tournament, file_name=plan.file_name[:200]))
            news = IMPORTED(file=record)
            change.record(news, event=event)
            _show_elsewhere(record, actor, news)
            kept = list(tournament.entry_imports.values_list("pk", flat=True)[:UNDOABLE_IMPORTS])
            tournament.entry_imports.exclude(pk__in=kept).delete()
    return lines


def _write(lines: Sequence[PlannedRow], actor: Actor, record: EntryImport) -> EntryImport:
    edits = [edit for line in lines for edit in line.edits]
    new: defaultdict[Event, list[Entrant]] = defaultdict(list)
    for line in lines:
        if line.entrant and line.outcome == Outcome.NEW:
            new[line.entrant.event].append(line.entrant)
    people = [player for entrants in new.values() for entrant in entrants for player in entrant.players]
    people += [edit.after for edit in edits if edit.field == "partner"]
    unsaved = {identity(player): player for player in people if player.pk is None}
    record.players = [player.pk for player in Player.objects.bulk_create(unsaved.values())]
    record.player_edits = [_apply(edit) for edit in edits if isinstance(edit.record, Player)]
    record.entrant_edits = [_apply(edit) for edit in edits if isinstance(edit.record, Entrant)]
    # A row that was left out may have been the one that made room for another.
    _check_all(record.tournament, [pk for pk, *_values in record.entrant_edits])
    record.entrants = [saved.pk for event in new for saved in register_many(event, actor, new[event])]
    record.save()
    return record


def _apply(edit: Edit) -> list[Any]:
    name, after = ("partner_id", edit.after.pk) if edit.field == "partner" else (edit.field, edit.after)
    type(edit.record).objects.filter(pk=edit.record.pk).update(**{name: after})
    if isinstance(edit.record, Entrant) and name == "number":
        renumbered.send(Entrant, event_id=edit.record.event_id, before=edit.before, after=after)
    return [edit.record.pk, name, edit.before, after]


def _check_all(tournament: Tournament, entrant_ids: Collection[int]) -> None:
    if entrant_ids:
        commitments = Commitments.of(tournament)
        for entrant in Entrant.objects.filter(pk__in=entrant_ids).select_related("event"):
            commitments.check(entrant)


def _show_elsewhere(record: EntryImport, actor: Actor, news: Message) -> None:
    if shown := {pk for pk, name, *_values in record.player_edits if name in _SEEN_BY_THE_PUBLIC}:
        record_wherever_entered(Player.objects.filter(pk__in=shown), actor, PLAYERS_EDITED(cause=news))


def undo_import(record: EntryImport, actor: Actor) -> None:
    """Remove what it added and put back what it changed, except what has been changed again since."""
    announce_big_change(_("Before undoing the import of %(file)s") % {"file": record})
    with changing(record.tournament, actor) as change:
        if not EntryImport.objects.filter(pk=record.pk).delete()[0]:
            raise Refusal(_("That import has been undone already."))
        try:
            delete_entries(record.entrants)
        except RestrictedError:
            message = _(
                "Some of those entrants are in a draw, or have scores from one that was undone. "
                "Undo a draw that nobody has played in, or else withdraw them."
            )
            raise Refusal(message) from None
        _revert(Player.objects.all(), record.player_edits)
        _revert(Entrant.objects.all(), record.entrant_edits)
        _check_all(record.tournament, [pk for pk, *_values in record.entrant_edits])
        Player.objects.filter(pk__in=record.players, entries=None, partner_entries=None).delete()
        news = UNDONE(file=record)
        change.record(news)
        _show_elsewhere(record, actor, news)


def _revert(records: QuerySet[Any], edits: Sequence[list[Any]]) -> None:
    current = records.in_bulk({pk for pk, *_values in edits})
    for pk, name, before, after in reversed(edits):
        if pk in current and getattr(current[pk], name) == after:
            if name in ("status", "partner_id"):
                refuse_if_in_play(current[pk])
            if name == "number" and (holder := current[pk].event.entrants.filter(number=before).first()):
                raise number_taken(before, holder)
            records.filter(pk=pk).update(**{name: before})
            if name == "number":
                renumbered.send(Entrant, event_id=current[pk].event_id, before=after, after=before)
