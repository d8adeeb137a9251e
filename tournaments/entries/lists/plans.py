"""What importing an entry list would do, row by row."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.digests import fingerprint_of
from tournaments.entries.lists.choices import Question
from tournaments.entries.lists.memory import Version
from tournaments.entries.lists.people import Listed
from tournaments.messages import Message
from tournaments.models import Entrant, Event, Player


class Outcome(models.TextChoices):
    FAULTY = "faulty", _("Faulty")
    NEW = "new", _("New")
    CHANGED = "changed", _("Changed")
    UNCHANGED = "unchanged", _("Unchanged")
    ELSEWHERE = "elsewhere", _("Other event")
    LEFT_OUT = "left_out", _("Left out")


@dataclass(frozen=True)
class Edit:
    record: Entrant | Player
    field: str
    before: Any
    after: Any

    @property
    def label(self) -> str:
        return self.field.replace("_", " ")

    @property
    def before_text(self) -> str:
        return in_words(self.before)

    @property
    def after_text(self) -> str:
        return in_words(self.after)


def in_words(value: object) -> str:
    match value:
        case bool():
            return str(_("yes") if value else _("no"))
        case list():
            return ", ".join(value)
        case float():
            return f"{value:g}"
        case _:
            return "" if value is None else str(value)


@dataclass
class PlannedRow:
    """One row in one event. `entrant` is as it would be afterwards, and unsaved if it is new."""

    row: int
    name: str
    outcome: Outcome
    event: Event | None = None
    entrant: Entrant | None = None
    edits: list[Edit] = field(default_factory=list)
    fault: str = ""
    #: What `Choices.leave_out` knows it by.
    key: str = ""
    remark: str = ""
    #: What the list would change, had the desk not changed it since.
    kept: list[Edit] = field(default_factory=list)
    listed: list[Listed] = field(default_factory=list)
    lookalike: Player | None = None

    @property
    def can_be_left_out(self) -> bool:
        # A line with a remark was left out by the import itself.
        by_hand = self.outcome == Outcome.LEFT_OUT and not self.remark
        return by_hand or self.outcome in (Outcome.FAULTY, Outcome.NEW, Outcome.CHANGED)

    @property
    def meaning(self) -> tuple[object, ...]:
        players = [player.pk for player in self.entrant.players] if self.entrant else []
        edits = [(edit.field, str(edit.before), str(edit.after)) for edit in self.edits]
        return self.row, self.outcome.value, self.event and self.event.pk, players, edits


@dataclass
class Plan:
    file_name: str
    lines: list[PlannedRow]
    notes: list[Message]
    # What the file calls events that the tournament does not have.
    unknown_events: list[str]
    questions: list[Question]
    #: What to remember of the list, once it is imported.
    version: Version
    #: Whether the list has been imported before.
    is_known: bool

    @property
    def counts(self) -> dict[str, int]:
        found = Counter(line.outcome for line in self.lines)
        return {outcome.value: found[outcome] for outcome in Outcome}

    @property
    def changes(self) -> list[PlannedRow]:
        return [line for line in self.lines if line.outcome in (Outcome.NEW, Outcome.CHANGED)]

    @property
    def new_by_event(self) -> list[tuple[Event | None, int]]:
        return Counter(line.event for line in self.lines if line.outcome == Outcome.NEW).most_common()

    @property
    def fingerprint(self) -> str:
        """Differs if the same file would now do something other than what was previewed."""
        return fingerprint_of(
            [*(line.meaning for line in self.lines), *(each.options for each in self.questions)]
        )
