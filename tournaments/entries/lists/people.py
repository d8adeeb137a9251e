"""The people in a list, before anything is known of them but what the list says."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from tournaments.models import Event, ListedPerson, Player
from tournaments.names import fold
from tournaments.sheets.entries import Entry, Person

#: The `evidence` of a shared email address or phone number.
SAME_CONTACT = 4
# Without a country's or an area's code.
_PHONE_DIGITS = 7


@dataclass(frozen=True, eq=False)
class Line:
    """One row in one event."""

    entry: Entry
    event: Event

    @property
    def key(self) -> str:
        return f"{self.entry.row}:{self.event.pk}"


@dataclass(eq=False)
class Listed:
    """The mentions in a list that are plainly of one person."""

    key: str
    row: int
    #: False for someone who is only named as a partner.
    has_own_row: bool
    person: Person
    mentions: list[tuple[int, Person]] = field(default_factory=list)
    #: By event, the folded name of their partner, or "".
    partners: dict[int, str] = field(default_factory=dict)
    #: Each is an event's id and an entrant's number.
    numbers: set[tuple[int, int]] = field(default_factory=set)
    is_withdrawn: bool = True
    # `linking` finds these.
    player: Player | None = None
    remembered: ListedPerson | None = None
    lookalike: Player | None = None

    def details(self, rows: Collection[int]) -> dict[str, Any]:
        """What these rows say. Their own rows outweigh a partner's, and a later row an earlier one."""
        said: dict[str, Any] = {}
        for row, person in self.mentions:
            said |= stated(person) if row in rows else {}
        return said


def stated(person: Person) -> dict[str, Any]:
    return {name: value for name, value in vars(person).items() if value}


def as_person(player: Player) -> Person:
    return Person(player.name, player.town, player.club, player.email, player.phone)


def contacts(person: Person) -> dict[str, str]:
    ways = {"email": person.email.lower(), "phone": re.sub(r"\D", "", person.phone)[-_PHONE_DIGITS:]}
    return {way: value for way, value in ways.items() if value}


def contacts_differ(one: Person, other: Person) -> bool:
    ours, theirs = contacts(one), contacts(other)
    return bool(ours.keys() & theirs.keys()) and not ours.items() & theirs.items()


def evidence(one: Person, other: Person) -> int:
    """How sure it is that two of one name are one person. Below zero they are namesakes."""
    town, club = (
        0 if not (ours and theirs) else 1 if fold(ours) == fold(theirs) else -1
        for ours, theirs in ((one.town, other.town), (one.club, other.club))
    )
    shared = len(contacts(one).items() & contacts(other).items())
    if not shared and (town < 0 or contacts_differ(one, other)):
        return -1
    return SAME_CONTACT * shared + 2 * (town > 0) + (club > 0)


def gather(entries: Sequence[Entry], lines: Iterable[Line]) -> dict[tuple[int, int], Listed]:
    """By row and place in the team. One name twice in an event stays two, for `linking` to ask about."""
    by_row = defaultdict(list)
    for line in lines:
        by_row[line.entry.row].append(line)
    by_name: defaultdict[str, list[Listed]] = defaultdict(list)
    found: dict[tuple[int, int], Listed] = {}
    for place in (0, 1):
        for entry in (each for each in entries if place < len(each.players)):
            person = entry.players[place]
            theirs = [line for line in by_row[entry.row] if place < len(line.entry.players)]
            partners = {line.event.pk: _other_name(line.entry, place) for line in theirs}
            namesakes = by_name[fold(person.name)]
            free = [each for each in namesakes if each is not found.get((entry.row, 0))]
            listed = _best_fit(person, partners, free, is_own_row=place == 0)
            if listed is None:
                namesakes.append(listed := Listed(f"{entry.row}.{place}", entry.row, place == 0, person))
            listed.mentions.insert(0 if place else len(listed.mentions), (entry.row, person))
            listed.person = replace(person, **listed.details([row for row, _said in listed.mentions]))
            listed.partners |= {
                event: name or listed.partners.get(event, "") for event, name in partners.items()
            }
            listed.numbers |= {(event, entry.number) for event in partners if entry.number}
            listed.is_withdrawn &= entry.status == "withdrawn"
            found[entry.row, place] = listed
    return found


def _other_name(entry: Entry, place: int) -> str:
    return fold(entry.players[1 - place].name) if len(entry.players) == 2 else ""


def _best_fit(
    person: Person, partners: dict[int, str], namesakes: Sequence[Listed], *, is_own_row: bool
) -> Listed | None:
    def fit(listed: Listed) -> tuple[bool, int]:
        return bool(partners.items() & listed.partners.items()), evidence(person, listed.person)

    def has_room(listed: Listed) -> bool:
        shared = partners.keys() & listed.partners.keys()
        return (
            not shared
            if is_own_row
            else all(listed.partners[each] in ("", partners[each]) for each in shared)
        )

    return max((each for each in namesakes if fit(each)[1] >= 0 and has_room(each)), key=fit, default=None)
