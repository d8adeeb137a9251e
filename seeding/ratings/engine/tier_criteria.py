"""Tier criteria: an ordered list of achievements, in which a player stands at the first that they meet."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from seeding.ratings.engine.history import PastEvent, PastFinish


class Period(StrEnum):
    LAST = "last"
    BEFORE_LAST = "before_last"
    YEAR = "year"
    TWO_YEARS = "two_years"
    EVER = "ever"


@dataclass(frozen=True)
class TierCriterion:
    """A place from `best` to `worst` in an event of one class."""

    event_class: str
    best: int
    worst: int
    period: Period
    division: str = "competitive"
    category: str = "singles"

    def events(self, history: Iterable[PastEvent], on: datetime.date) -> list[PastEvent]:
        """Those in which it can be met."""
        kind = (self.event_class.casefold(), self.division, self.category)
        events = [
            event
            for event in history
            if event.date < on and (event.event_class.casefold(), event.division, event.category) == kind
        ]
        if self.period in (Period.LAST, Period.BEFORE_LAST):
            dates = sorted({event.date for event in events}, reverse=True)
            wanted = dates[:1] if self.period == Period.LAST else dates[1:2]
            return [event for event in events if event.date in wanted]
        years = {Period.YEAR: 1, Period.TWO_YEARS: 2}.get(self.period, on.year)
        since = (on.year - years, on.month, on.day)
        return [event for event in events if (event.date.year, event.date.month, event.date.day) >= since]


WCC, NCA_TIER_1, NCA_TIER_2, NCA_TOUR = CLASSES = ("WCC", "NCA Tier 1", "NCA Tier 2", "NCA Tour")

#: The published beginning of the list that the World Crokinole Championship used in 2025.
WCC_2025 = (
    TierCriterion(WCC, 1, 4, Period.LAST),
    TierCriterion(NCA_TIER_1, 1, 1, Period.YEAR),
    TierCriterion(NCA_TIER_1, 2, 2, Period.YEAR),
    TierCriterion(NCA_TOUR, 1, 10, Period.LAST),
    TierCriterion(WCC, 5, 10, Period.LAST),
    TierCriterion(NCA_TIER_1, 3, 4, Period.YEAR),
    TierCriterion(WCC, 1, 10, Period.BEFORE_LAST),
    TierCriterion(NCA_TIER_2, 1, 1, Period.YEAR),
)


@dataclass(frozen=True)
class Claim:
    """The first criterion that a player meets, counted from 1, and the finish that meets it."""

    criterion: int
    finish: PastFinish

    @property
    def order(self) -> tuple[int, int, int]:
        return self.criterion, self.finish.place, -self.finish.event.date.toordinal()


def best_claims(
    criteria: Sequence[TierCriterion], history: Sequence[PastEvent], on: datetime.date
) -> dict[str, Claim]:
    """Each player's best claim: by criterion, then by place, then the most recent."""
    claims = [
        (player, Claim(number, PastFinish(event, place)))
        for number, criterion in enumerate(criteria, 1)
        for event in criterion.events(history, on)
        for players, place in event.places
        if criterion.best <= place <= criterion.worst
        for player in players
    ]
    return dict(sorted(claims, key=lambda pair: pair[1].order, reverse=True))
