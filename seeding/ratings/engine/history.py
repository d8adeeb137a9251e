"""Past results, as the ratings and the tier criteria read them."""

import datetime
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from tournaments.likeness import name_key


class PastResult(NamedTuple):
    """A player's or a team's final place in an event, or else their score in one of its pools."""

    players: tuple[str, ...]
    place: int | None = None
    #: Empty for a final place.
    pool: str = ""
    # Published scores are sometimes scaled for a bye, so none of these need be whole.
    games: float | None = None
    points: float | None = None
    twenties: float | None = None


@dataclass(frozen=True)
class PastEvent:
    name: str
    date: datetime.date
    results: tuple[PastResult, ...]
    division: str = "competitive"
    category: str = "singles"
    event_class: str = ""
    #: A season's table, which sums up events that may be on record themselves.
    league: bool = False
    #: How many took part, where only the best of them are listed.
    field_size: int | None = None

    @property
    def identity(self) -> tuple[str, datetime.date, str, str, bool]:
        """What makes it the same event when it is read again."""
        return name_key(self.name), self.date, self.division, self.category, self.league

    @property
    def places(self) -> list[tuple[tuple[str, ...], int]]:
        return [(each.players, each.place) for each in self.results if each.place and not each.pool]

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(player for result in self.results for player in result.players))

    @property
    def size(self) -> int:
        places = [place for _, place in self.places]
        return max(self.field_size or 0, len(places), *places)

    def renamed(self, rename: Callable[[str], str]) -> "PastEvent":
        """The same event with each name turned into whatever identifies that person."""
        names = {name: rename(name) for name in self.players}
        results = (
            each._replace(players=tuple(map(names.__getitem__, each.players))) for each in self.results
        )
        return replace(self, results=tuple(results))


def merged(imported: Iterable[PastEvent], own: Iterable[PastEvent]) -> list[PastEvent]:
    """Both lists, with an event that is in both given once: as it was run, and with either's class."""
    kept, run_here = [], list(own)
    for event in imported:
        index = next((index for index, each in enumerate(run_here) if _is_copy(event, each)), None)
        if index is None:
            kept.append(event)
        elif not run_here[index].event_class:
            run_here[index] = replace(run_here[index], event_class=event.event_class)
    return kept + run_here


def _is_copy(imported: PastEvent, own: PastEvent) -> bool:
    """A results site may give an event another name, so it is known by its day, its kind and its players."""
    kinds = {(each.date, each.category, each.division == "cues", each.league) for each in (imported, own)}
    return len(kinds) == 1 and 2 * len(set(imported.players) & set(own.players)) > len(imported.players)


@dataclass(frozen=True)
class PastFinish:
    """Where one player came in one event."""

    event: PastEvent
    place: int
