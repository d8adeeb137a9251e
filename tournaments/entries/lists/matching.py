"""Which event, entrant and player a row is about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import TypeVar

from tournaments.models import Entrant, Event, Player
from tournaments.names import fold, words_of
from tournaments.sheets.entries import Entry, Person

_SHORTEST_ABBREVIATION = 3
_Said = TypeVar("_Said", Entry, Person)


def events_named(text: str, events: Sequence[Event]) -> list[Event]:
    """The events that a cell names, by name or by division and category. A form may list several."""
    for parts in ([text], re.split("[,;]", text)):
        found = [event for part in parts if (event := _event_named(words_of(part), events))]
        if len(found) == len(parts):
            return list(dict.fromkeys(found))
    return []


def _event_named(words: frozenset[str], events: Sequence[Event]) -> Event | None:
    described = {each: words_of(f"{each.name} {each.division} {each.category}") for each in events}
    fitting = (
        [each for each in events if words == words_of(each.name)]
        or [each for each in events if words <= described[each]]
        or [each for each in events if all(_is_short_for(word, described[each]) for word in words)]
    )
    return fitting[0] if words and len(fitting) == 1 else None


def _is_short_for(word: str, known: frozenset[str]) -> bool:
    """As “Rec” and “Comp” are."""
    if len(word) < _SHORTEST_ABBREVIATION or not word.isalpha():
        return word in known
    return any(each.startswith(word) for each in known)


def each_team_once(entries: Sequence[Entry]) -> list[Entry]:
    """Partners who both signed up, each naming the other, are one team. It keeps the earlier row."""
    kept: list[Entry] = []
    awaited: dict[tuple[str, ...], int] = {}
    for entry in entries:
        if entry.is_repeat:
            kept.append(entry)
            continue
        names = tuple(fold(person.name) for person in entry.players)
        position = awaited.pop(names, None)
        if position is not None and (team := _joined(kept[position], entry)):
            kept[position] = team
            continue
        if len(names) == 2:
            awaited[names[::-1]] = len(kept)
        kept.append(entry)
    return kept


def _joined(first: Entry, second: Entry) -> Entry | None:
    """What two rows say of one team, unless they give it different numbers or statuses."""
    if first.status != second.status or len({first.number, second.number} - {None}) > 1:
        return None
    # Each row is the better source for the person who filled it in.
    players = _filled(first.players[0], second.players[1]), _filled(second.players[0], first.players[1])
    note = "; ".join(dict.fromkeys(filter(None, [first.note, second.note])))
    return replace(_filled(first, second), players=players, note=note)


def _filled(said: _Said, other: _Said) -> _Said:
    empty = [name for name, value in asdict(said).items() if value in (None, "", ()) or value is False]
    return replace(said, **{name: getattr(other, name) for name in empty if getattr(other, name) is not None})


def _agreement(said: str, known: str) -> int:
    return 0 if not (said and known) else 1 if fold(said) == fold(known) else -1


def _evidence(person: Person, player: Player) -> int:
    """How sure it is that two of one name are one person. Below zero they are namesakes."""
    email, town = _agreement(person.email, player.email), _agreement(person.town, player.town)
    if town < 0 and email < 1:
        return -1
    return 4 * (email > 0) + 2 * (town > 0) + (_agreement(person.club, player.club) > 0)


def player_of(person: Person, candidates: Iterable[Player]) -> Player | None:
    """Among players of this name, the one who fits best, if one does."""
    scores = [(score, player) for player in candidates if (score := _evidence(person, player)) >= 0]
    best = max((score for score, _ in scores), default=0)
    fitting = [player for score, player in scores if score == best]
    return fitting[0] if len(fitting) == 1 else None


def side_by_side(entry: Entry, entrant: Entrant) -> list[tuple[Person, Player | None]]:
    """Each person of a row with the entrant's player of that name, since partners come in either order."""
    free = list(entrant.players)
    pairs = []
    for person in entry.players:
        player = next((each for each in free if fold(each.name) == fold(person.name)), None)
        free = [each for each in free if each is not player]
        pairs.append((person, player))
    return pairs


def _fit(entry: Entry, entrant: Entrant) -> tuple[int, int, int, bool] | None:
    evidence = [_evidence(person, player) for person, player in side_by_side(entry, entrant) if player]
    numbered = entry.number == entrant.number
    if len(evidence) < min(len(entry.players), len(entrant.players)) or (min(evidence) < 0 and not numbered):
        return None
    return len(evidence), numbered, sum(evidence), entrant.status != Entrant.Status.WITHDRAWN


def match_entrants(entries: Sequence[Entry], entrants: Iterable[Entrant]) -> dict[int, Entrant]:
    """The entrant that each row already is, by row number. The surest pairs are settled first."""
    by_name = defaultdict(list)
    for entrant in entrants:
        for player in entrant.players:
            by_name[fold(player.name)].append(entrant)
    pairs = [
        (fit, entry, entrant)
        for entry in entries
        for person in entry.players
        for entrant in by_name[fold(person.name)]
        if (fit := _fit(entry, entrant))
    ]
    matches: dict[int, Entrant] = {}
    claimed: set[tuple[int, int]] = set()
    for _, entry, entrant in sorted(pairs, key=lambda pair: (not pair[1].is_repeat, pair[0]), reverse=True):
        # Two players who signed up alone and were then paired are two rows of one team.
        places = {(entrant.pk, player.pk) for _, player in side_by_side(entry, entrant) if player}
        if entry.row not in matches and not places & claimed:
            matches[entry.row] = entrant
            claimed |= places
    return matches
