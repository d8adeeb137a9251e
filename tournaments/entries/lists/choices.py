"""What the organiser decides about an import, and the questions that are put to them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from django.db import models
from django.utils.translation import gettext_lazy as _

#: In `Choices.event_names`, for a ticket to the banquet.
NO_EVENT = 0


class Mode(models.TextChoices):
    MERGE = "merge", _("Add newcomers, and bring in what changed in the list")
    UPDATE_ONLY = "update_only", _("Only update those already entered, as from a list of ratings")
    LIST_WINS = "list_wins", _("Take the list as it is, over what was changed at the desk")


@dataclass(frozen=True)
class Choices:
    mode: str = Mode.MERGE
    #: The id of the event that each unknown name means.
    event_names: Mapping[str, int] = field(default_factory=dict)
    #: The keys of lines, or the numbers of whole rows.
    leave_out: Collection[str] = ()
    #: By the question's key.
    answers: Mapping[str, str] = field(default_factory=dict)

    def leaves_out(self, key: str) -> bool:
        return key in self.leave_out or key.partition(":")[0] in self.leave_out


@dataclass(frozen=True)
class Question:
    key: str
    #: 0 if it is about someone who is no longer in the list.
    row: int
    text: str
    #: The label of each possible answer.
    options: dict[str, str]
    #: The one given, or else the one suggested. Empty if there is neither.
    answer: str
    is_answered: bool


class Questions:
    """Those that a plan has met so far."""

    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = answers
        self.asked: list[Question] = []

    def ask(self, key: str, row: int, text: str, options: dict[str, str], suggested: str) -> Question:
        given = self._answers.get(key, "")
        question = Question(
            key, row, text, options, given if given in options else suggested, given in options
        )
        self.asked.append(question)
        return question
