"""Working out what an entry list would change. Nothing is written here."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from copy import copy
from dataclasses import asdict, replace
from typing import Any

from django.utils.translation import gettext as _

from tournaments.entries.lists import matching
from tournaments.entries.lists.plans import Edit, Outcome, Plan, PlannedRow
from tournaments.entries.services.clashes import Commitments, identity
from tournaments.entries.services.entrants import check_details, check_fields, number_taken, refuse_if_in_play
from tournaments.entries.services.lookalikes import lookalikes
from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Entrant, Event, Player, Seat, Stage, Tournament
from tournaments.names import fold
from tournaments.sheets.entries import LONGEST_NAME, Entry, EntryList, Person

LISTED_TWICE = MessageType(
    "entry_list.listed_twice",
    "%(count)d team is listed by both partners, and counts once.",
    plural="%(count)d teams are listed by both partners, and count once each.",
)
SEATS_LEFT_OUT = MessageType("entry_list.seats_left_out", "Seats are not imported. Pin them in the draw.")

_MOST_NAMESAKES = 30
_ENTRANT_FIELDS = ("number", "team_name", "rating", "tier", "paid", "note", "status")


def plan_import(
    tournament: Tournament,
    found: EntryList,
    *,
    event: Event | None = None,
    event_names: Mapping[str, int] | None = None,
) -> Plan:
    """With `event`, rows for other events are passed over. `event_names` says what unknown names mean."""
    events = list(tournament.events.all())
    lines, sound = _set_faults_aside(found)
    sound = [replace(entry, event=entry.event or entry.division) for entry in sound]
    named = {text: matching.events_named(text, events) for text in {entry.event for entry in sound}}
    named[""] = [event] if event else events if len(events) == 1 else []
    unknown = sorted({entry.event for entry in sound if not named[entry.event]})
    named |= {text: [each for each in events if each.pk == (event_names or {}).get(text)] for text in unknown}
    entries: dict[Event, list[Entry]] = {each: [] for each in events if event in (None, each)}
    for entry in sound:
        lines += _direct(entry, named[entry.event], entries)
    planner = _Planner(tournament)
    twice = 0
    for each, rows in entries.items():
        distinct = matching.each_team_once(rows)
        twice += len(rows) - len(distinct)
        lines += planner.lines_for(each, distinct)
    notes = list(found.table.notes)
    if twice:
        notes.append(LISTED_TWICE(count=twice))
    if found.table.columns.keys() & {"table", "moves"}:
        notes.append(SEATS_LEFT_OUT())
    return Plan(found.table.source.name, sorted(lines, key=lambda line: line.row), notes, unknown)


def suggest_duplicates(tournament: Tournament, plan: Plan) -> None:
    """Mark the lines whose new player resembles a known one, or another in the list."""
    new = [
        (line, each) for line in plan.lines if line.entrant for each in line.entrant.players if not each.pk
    ]
    players = [player for _line, player in new]
    known = [*tournament.organisation.players.all(), *players]
    for position, other in lookalikes(players, known).items():
        new[position][0].lookalike = other


def _set_faults_aside(found: EntryList) -> tuple[list[PlannedRow], list[Entry]]:
    written = found.names_as_written()
    causes = {fault.row or 0: ": ".join(filter(None, [fault.column, fault.cause])) for fault in found.faults}
    times = Counter(fold(person.name) for entry in found.entries for person in entry.players)
    for entry in found.entries:
        if (most := max(times[fold(person.name)] for person in entry.players)) > _MOST_NAMESAKES:
            causes[entry.row] = _("This name is in %(rows)d rows. Is it the right column?") % {"rows": most}
    lines = [
        PlannedRow(row, written[row][:LONGEST_NAME], Outcome.FAULTY, fault=cause)
        for row, cause in causes.items()
    ]
    return lines, [entry for entry in found.entries if entry.row not in causes]


def _direct(entry: Entry, targets: Sequence[Event], entries: Mapping[Event, list[Entry]]) -> list[PlannedRow]:
    """Add a row to the lists of its events, or say why it is in none."""
    if not targets:
        cause = (
            _("It is not clear which event “%(name)s” is.") if entry.event else _("The row names no event.")
        )
        return [PlannedRow(entry.row, entry.name, Outcome.FAULTY, fault=cause % {"name": entry.event})]
    if not entries.keys() & targets:
        return [PlannedRow(entry.row, entry.name, Outcome.ELSEWHERE, targets[0])]
    # One form often signs a player up for the singles, and with a partner for the doubles.
    alone = replace(entry, players=entry.players[:1], team_name="")
    also_doubles = any(target.is_doubles for target in targets)
    for target in entries.keys() & targets:
        entries[target].append(alone if also_doubles and not target.is_doubles else entry)
    return []


def _stated(entry: Entry) -> dict[str, Any]:
    """What a row says about an entrant. An empty cell says nothing, so it never erases."""
    values = {name: getattr(entry, name) for name in _ENTRANT_FIELDS}
    values["prize_groups"] = list(entry.prize_groups)
    return {name: value for name, value in values.items() if value not in (None, "", [])}


class _Planner:
    """Remembers what earlier rows would do, so that later ones are checked against it."""

    def __init__(self, tournament: Tournament) -> None:
        self.by_name = defaultdict(list)
        for player in tournament.organisation.players.all():
            self.by_name[fold(player.name)].append(player)
        self.commitments = Commitments.of(tournament)
        seats = Seat.objects.filter(
            pool__stage__in=Stage.objects.public().filter(event__tournament=tournament)
        )
        self.in_play = set(seats.values_list("entrant", flat=True))
        self.described: set[tuple[Hashable, str]] = set()
        # By row and name, since one row may enter someone in several events.
        self.chosen: dict[tuple[int, str], Player] = {}
        # These two are of the event in hand.
        self.holders: dict[int, Entrant] = {}
        self.listed: set[Hashable] = set()

    def lines_for(self, event: Event, entries: Sequence[Entry]) -> list[PlannedRow]:
        self.holders = {entrant.number: entrant for entrant in event.entrants.all()}
        matches = matching.match_entrants(entries, self.holders.values())
        self.listed = {identity(player) for entrant in matches.values() for player in entrant.players}
        lines = []
        # Entrants come before new rows, which may take a place that they give up.
        for entry in sorted(entries, key=lambda entry: (entry.is_repeat, entry.row not in matches)):
            try:
                known = matches.get(entry.row)
                lines.append(self._update(entry, known) if known else self._add(entry, event))
            except Refusal as refusal:
                lines.append(PlannedRow(entry.row, entry.name, Outcome.FAULTY, event, fault=str(refusal)))
        return lines

    def _player(self, person: Person, entry: Entry) -> Player:
        key = entry.row, fold(person.name)
        # A name that the list has used already belongs to a namesake.
        free = [each for each in self.by_name[fold(person.name)] if identity(each) not in self.listed]
        player = self.chosen.get(key)
        if player is None or identity(player) in self.listed:
            player = self.chosen[key] = matching.player_of(person, free) or Player(**asdict(person))
        self.listed.add(identity(player))
        return player

    def _add(self, entry: Entry, event: Event) -> PlannedRow:
        players = [self._player(person, entry) for person in entry.players]
        entrant = Entrant(
            event=event, **dict(zip(("player", "partner"), players, strict=False)), **_stated(entry)
        )
        edits = [
            edit
            for person, player in zip(entry.players, players, strict=True)
            for edit in self._player_edits(replace(person, name=player.name), player)
        ]
        self._accept(entrant, entry)
        return PlannedRow(entry.row, entry.name, Outcome.NEW, event, entrant, edits)

    def _update(self, entry: Entry, entrant: Entrant) -> PlannedRow:
        values, edits = _stated(entry), []
        for person, player in matching.side_by_side(entry, entrant):
            if player is None:
                values["partner"] = player = self._player(person, entry)
            edits += self._player_edits(person, player)
        if len(entry.players) < len(entrant.players):
            # Half a team does not speak for the whole of it.
            values = {}
        after = copy(entrant)
        for name, value in values.items():
            if value != getattr(entrant, name):
                edits.append(Edit(entrant, name, getattr(entrant, name), value))
                setattr(after, name, value)
        if after.status != entrant.status and entrant.pk in self.in_play:
            refuse_if_in_play(entrant)
        if edits:
            self._accept(after, entry)
        outcome = Outcome.CHANGED if edits else Outcome.UNCHANGED
        return PlannedRow(entry.row, entry.name, outcome, entrant.event, entrant, edits)

    def _player_edits(self, person: Person, player: Player) -> list[Edit]:
        # Where two rows describe one person, the first stands, or each import would swap them.
        said = {name: value for name, value in asdict(person).items() if value}
        fresh = {
            name: value for name, value in said.items() if (identity(player), name) not in self.described
        }
        self.described |= {(identity(player), name) for name in fresh}
        edits = [
            Edit(player, name, getattr(player, name), value)
            for name, value in fresh.items()
            if value != getattr(player, name)
        ]
        if edits:
            check_fields(Player(**said))
        return edits

    def _accept(self, entrant: Entrant, entry: Entry) -> None:
        check_details(entrant)
        self.commitments.check(entrant)
        if entrant.number is not None:
            holder = self.holders.setdefault(entrant.number, entrant)
            if identity(holder) != identity(entrant):
                raise number_taken(entrant.number, holder)
        self.commitments.add(entrant)
        for player in entrant.players:
            namesakes = self.by_name[fold(player.name)]
            if player.pk is None and not entry.is_repeat and not any(each is player for each in namesakes):
                namesakes.append(player)
