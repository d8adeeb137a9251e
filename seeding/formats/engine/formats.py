"""A format: the chain of stages that takes an event from its entry list to a champion."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from typing import Any

from scoring.engine.match_rules import MatchRule
from tournaments.stage_traits import StageTraits


class FormatError(ValueError):
    """A format that cannot be played. The message says why."""


class Kind(StrEnum):
    ROTATION = "rotation"
    POOLS = "pools"
    SWISS = "swiss"
    PARTNERS = "partners"
    KNOCKOUT = "knockout"


class Take(StrEnum):
    """Who comes into a stage from the one before."""

    ALL = "all"
    OVERALL = "overall"
    EACH_POOL = "each_pool"


class Fill(StrEnum):
    """How entrants, best first, are shared among pools."""

    SNAKE = "snake"
    TIERS = "tiers"
    RANDOM = "random"
    ALTERNATE = "alternate"
    BLOCKS = "blocks"


@dataclass(frozen=True)
class Intake:
    take: Take = Take.ALL
    count: int = 0
    # With `EACH_POOL`: how many of the best of the rest go too.
    wildcards: int = 0

    @property
    def is_nobody(self) -> bool:
        """This is how a flight sits a stage out."""
        return self.take != Take.ALL and not self.count


RACE = MatchRule()
BEST_OF_THREE = MatchRule(race_to=5, best_of=3)
#: The settings of a knockout that hold a `MatchRule`, in order of play.
ROUNDS = ("match", "quarterfinal", "semifinal", "third", "final")


@dataclass(frozen=True)
class StagePlan(StageTraits):
    name: str
    kind: Kind
    intake: Intake = Intake()
    # In pools, None is a whole round robin and a number cuts it short.
    games: int | None = None
    rounds: int = 4
    tiebreaks: tuple[str, ...] = ("points", "twenties", "shootout")
    bye_points: int | None = None
    withdrawals: str = "byes"

    # With `pools` None, there are as many as bring their sizes nearest to `pool_size`. A knockout's pools
    # are its brackets, which are always filled in blocks by rank.
    pools: int | None = 1
    pool_size: tuple[int, int] = (9, 13)
    # In place of `pools`, the size of each.
    sizes: tuple[int, ...] = ()
    fill: Fill = Fill.SNAKE
    twice: bool = False
    # Members of one club do not meet, and their points add up to the club's.
    clubs_apart: bool = False
    # In progressive doubles, three who are left over play two against one, and two play each other.
    two_against_one: bool = False

    # Pools filled in blocks are flights, with A above B. The first `top_pools` are one flight, of equals.
    top_pools: int = 1
    # Each flight of the stage before plays on by itself.
    flights: bool = False
    # The settings that differ for flight A, then B, and so on.
    by_flight: tuple[Mapping[str, Any], ...] = field(default=(), hash=False)

    # Knockouts.
    page: bool = False
    third_place: bool = False
    # Losers play on, for every place.
    placement: bool = False
    # Only so many play the bracket. The rest pair off by seed, for two places a match: A3 v B3 for fifth.
    crossovers_after: int | None = None
    match: MatchRule = RACE
    final: MatchRule = RACE
    # Rounds that differ from `match`. The third-place match follows the semifinals unless it has its own.
    quarterfinal: MatchRule | None = None
    semifinal: MatchRule | None = None
    third: MatchRule | None = None

    @property
    def match_rules(self) -> dict[str, MatchRule]:
        """The rule of each of `ROUNDS`."""
        semifinal = self.semifinal or self.match
        rules = self.match, self.quarterfinal or self.match, semifinal, self.third or semifinal, self.final
        return dict(zip(ROUNDS, rules, strict=True))

    @property
    def is_ranked(self) -> bool:
        """Whether its pools are flights (A above B) rather than equals played side by side."""
        return self.is_bracket or self.flights or self.fill == Fill.BLOCKS

    def contenders_among(self, entrants: int) -> int:
        """How many of a knockout's entrants play for first place."""
        return min(entrants, self.crossovers_after or entrants)

    def for_flight(self, index: int) -> "StagePlan":
        """The stage as one flight plays it. Flight A is 0."""
        if not self.by_flight:
            return self
        return replace(self, by_flight=(), **(self.by_flight[index] if index < len(self.by_flight) else {}))

    @property
    def variants(self) -> list["StagePlan"]:
        """The stage as each flight in `by_flight` plays it, and last as all the others do."""
        return [self.for_flight(index) for index in range(len(self.by_flight) + 1)]

    @property
    def has_brackets(self) -> bool:
        """Whether any of its flights is a knockout."""
        return any(each.is_bracket for each in self.variants)

    def flights_among(self, pools: int) -> list[range]:
        return flights_among(pools, ranked=self.is_ranked, top_pools=self.top_pools)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "StagePlan":
        """Read what `to_json` wrote. Missing keys take their defaults, and unknown ones are passed over."""
        plan = cls(**_read(data))
        return replace(plan, by_flight=tuple(_read_flight(own, plan) for own in data.get("by_flight", ())))


_READERS: dict[str, Callable[[Any], Any]] = {
    "kind": Kind,
    "fill": Fill,
    "tiebreaks": tuple,
    "pool_size": tuple,
    "sizes": tuple,
    "intake": lambda value: Intake(**{**value, "take": Take(value["take"])}),
    **dict.fromkeys(ROUNDS, MatchRule.from_json),
}


def _read(data: Mapping[str, Any]) -> dict[str, Any]:
    known = {each.name: data[each.name] for each in fields(StagePlan) if each.name in data}
    return {
        key: _READERS[key](value) if key in _READERS and value is not None else value
        for key, value in known.items()
    }


def _read_flight(data: Mapping[str, Any], stage: StagePlan) -> dict[str, Any]:
    """A flight's intake may give just a count, which is then taken in the way that the stage takes it."""
    if "intake" not in data:
        return _read(data)
    counted = Take.EACH_POOL if stage.flights else Take.OVERALL
    take = counted if stage.intake.take == Take.ALL else stage.intake.take
    return _read({**data, "intake": {"take": take, **data["intake"]}})


def flights_among(pools: int, *, ranked: bool, top_pools: int = 1) -> list[range]:
    """Which of a stage's pools make up each flight. Pools that are played side by side are one."""
    top = min(top_pools, pools) if ranked else pools
    return [range(top), *(range(index, index + 1) for index in range(top, pools))]


Format = tuple[StagePlan, ...]

MOST_STAGES = 8
MOST_POOLS = 500
LARGEST_POOL = 1000
#: That can have settings of their own.
MOST_FLIGHTS = 26
