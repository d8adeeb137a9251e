"""What the seating engines know about an entrant, and what they say back."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from seeding.rotation.engine.rotation import FirstSeat
from tournaments.messages import Message

UNSEEDED = 0

Item = TypeVar("Item")


@dataclass(frozen=True)
class Contender:
    key: int
    # Only for the wording of notes.
    name: str = ""
    # Any scale; higher is stronger.
    rating: float | None = None
    # The place in the order that fills the tiers, 1 first. If nobody has one, ratings give the order.
    rank: int | None = None
    # Set by hand. UNSEEDED keeps even a rated entrant out of the tiers.
    tier: int | None = None
    pin: FirstSeat | None = None
    # Entrants who share any of these names (a family, a club) should not meet.
    apart: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.name or f"#{self.key}"


@dataclass(frozen=True)
class Note:
    """Something the organiser should read in the preview. `keys` are the entrants it is about."""

    code: str
    message: Message
    keys: tuple[int, ...] = ()

    @property
    def text(self) -> str:
        return str(self.message)


def shuffled(items: Iterable[Item], rng: random.Random) -> list[Item]:
    # Of all its methods, Python promises only that `random` repeats from one version to the next.
    return sorted(items, key=lambda _: rng.random())


def strongest_first(contenders: Iterable[Contender]) -> list[Contender]:
    """By rank, then by rating. Those who are level stay in the order given."""
    return sorted(
        contenders,
        key=lambda each: (each.rank is None, each.rank or 0, each.rating is None, -(each.rating or 0)),
    )
