"""Trying a change to a result, to see what it would do to the draws that were built on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from scoring import signals
from tournaments.models import Event, Stage
from tournaments.services.transactions import Actor, changing

Saved = TypeVar("Saved")


@dataclass(frozen=True)
class Option:
    """Something that can be done about a consequence, once the result is saved."""

    # It names the consequence too, so that a choice is never applied to another than was seen.
    key: str
    label: str
    effects: list[str]
    apply: Callable[[Actor], None] | None = None


@dataclass(frozen=True)
class Consequence:
    # The stage whose draw or bracket no longer follows from the results.
    stage: Stage
    fingerprint: str
    summary: str
    # For an organiser.
    decisions: list[Option]
    # For anyone who may correct results: it leaves the decision waiting.
    postponement: Option

    def options(self, *, may_decide: bool) -> list[Option]:
        return [*self.decisions, self.postponement] if may_decide else [self.postponement]


class ChoiceNeeded(Exception):
    """Nothing was saved, because it would have this consequence."""

    def __init__(self, summary: str, options: list[Option]) -> None:
        super().__init__(summary)
        self.summary, self.options = summary, options


def save_knowingly(
    event: Event, actor: Actor, save: Callable[[], Saved], *, chosen: str = "", may_decide: bool = False
) -> tuple[Saved, Option | None]:
    """Run `save`. If that affects a draw, take it back unless `chosen` is the key of one of the options.

    The option is returned and not applied, because a new draw takes a snapshot between transactions.
    """
    with changing(event.tournament, actor):
        saved, consequence = with_consequence(event, save)
        if consequence is None:
            return saved, None
        options = consequence.options(may_decide=may_decide)
        if option := next((each for each in options if each.key == chosen), None):
            return saved, option
        raise ChoiceNeeded(consequence.summary, options)


def with_consequence(event: Event, save: Callable[[], Saved]) -> tuple[Saved, Consequence | None]:
    """Run `save`, and say what it has done to a draw. Call this inside `changing`."""
    known = {each.fingerprint for each in consequences_in(event)}
    saved = save()
    return saved, next((each for each in consequences_in(event) if each.fingerprint not in known), None)


def consequences_in(event: Event) -> list[Consequence]:
    """Those that wait for an organiser's decision."""
    answers: list[tuple[Any, Any]] = signals.consequences_wanted.send(Event, event=event)
    return [each for _receiver, answer in answers for each in answer]
