"""What a format takes to play in one event: games, boards, discs and time."""

import datetime
from dataclasses import dataclass

from scoring.engine.rules import discs_a_side
from seeding.formats.engine.estimates import BREAK_MINUTES, Estimate, estimate
from seeding.formats.engine.formats import Format
from seeding.formats.services.stages import refusing_unplayable
from tournaments.models import Entrant, Event


@dataclass(frozen=True)
class Forecast:
    entrants: int
    estimate: Estimate
    discs: int
    # None until the event has a starting time.
    ends_at: datetime.datetime | None
    break_minutes: int = BREAK_MINUTES

    @property
    def duration(self) -> str:
        return "{}:{:02}".format(*divmod(self.estimate.minutes, 60))


def field_size(event: Event) -> int:
    return Entrant.objects.ready().filter(event=event).count()


def forecast(event: Event, format: Format, entrants: int) -> Forecast:
    with refusing_unplayable():
        found = estimate(format, entrants, len(event.tables), event.game_minutes)
    discs = max(
        2
        * each.boards
        * discs_a_side(event.rule_set, event.division, doubles=event.is_doubles or each.plan.changes_partners)
        for each in found.stages
    )
    return Forecast(
        entrants,
        found,
        discs,
        event.starts_at and event.starts_at + datetime.timedelta(minutes=found.minutes),
    )
