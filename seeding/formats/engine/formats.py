"""A format: the chain of stages that takes an event from its entry list to a champion."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from enum import StrEnum
from typing import Any

from scoring.engine.criteria import CRITERIA
from scoring.engine.match_rules import MatchRule
from tournaments.stage_traits import StageTraits


class FormatError(ValueError):
    """A format that cannot be played. The message says why."""


class Kind(StrEnum):
    ROTATION = "rotation"
    POOLS = "pools"
    SWISS = "swiss"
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

    # Pools. With `pools` None, there are as many as bring their sizes nearest to `pool_size`.
    pools: int | None = 1
    pool_size: tuple[int, int] = (9, 13)
    fill: Fill = Fill.SNAKE
    twice: bool = False

    # Knockouts. With `flights`, each pool of the stage before has a bracket of its own. Without,
    # `pools` is the number of brackets, filled in blocks by rank.
    flights: bool = False
    page: bool = False
    third_place: bool = False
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
        """Whether its pools are classes (A above B) rather than equals played side by side."""
        return self.kind == Kind.KNOCKOUT or (self.kind == Kind.POOLS and self.fill == Fill.BLOCKS)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "StagePlan":
        """Read what `to_json` wrote. Missing keys take their defaults, and unknown ones are passed over."""
        readers: dict[str, Any] = {
            "kind": Kind,
            "fill": Fill,
            "tiebreaks": tuple,
            "pool_size": tuple,
            "intake": lambda value: Intake(**{**value, "take": Take(value["take"])}),
            **dict.fromkeys(ROUNDS, lambda value: None if value is None else MatchRule.from_json(value)),
        }
        known = {field.name: data[field.name] for field in fields(cls) if field.name in data}
        return cls(**{key: readers[key](value) if key in readers else value for key, value in known.items()})


Format = tuple[StagePlan, ...]

MOST_STAGES = 8


def check_format(stages: Format) -> None:
    """Refuse a chain that could not be played by a field of any size."""
    if not 1 <= len(stages) <= MOST_STAGES:
        raise FormatError(f"A format has from 1 to {MOST_STAGES} stages.")
    for before, plan in zip((None, *stages), stages, strict=False):
        if fault := _fault_in_order(before, plan) or _fault_in_play(plan):
            raise FormatError(f"{plan.name}: {fault}")


def _fault_in_order(before: StagePlan | None, plan: StagePlan) -> str | None:
    intake = plan.intake
    if before is None:
        return "everyone plays in the first stage." if intake.take != Take.ALL or plan.flights else None
    if before.kind == Kind.KNOCKOUT:
        return "nothing can follow a knockout, which ends with a champion."
    if plan.kind == Kind.ROTATION:
        return "a rotation can only be the first stage. Use pools or Swiss here."
    if intake.take == Take.OVERALL and intake.count < 2:
        return "at least 2 must go through."
    if intake.take == Take.EACH_POOL and intake.count < 1:
        return "at least 1 of each pool must go through."
    if plan.flights and (intake.take == Take.OVERALL or intake.wildcards):
        return "a bracket for each pool takes the same number from each, with no wildcards."
    brackets = 1 if plan.flights else plan.pools or 1
    if plan.page and intake.count + intake.wildcards > 4 * brackets:
        return "a Page playoff is for 4 entrants."
    if plan.flights and not before.is_ranked:
        return "a bracket for each pool needs pools filled in blocks by rank, or there is no one champion."
    return None


def _fault_in_play(plan: StagePlan) -> str | None:
    if plan.kind in (Kind.ROTATION, Kind.SWISS) and not plan.games:
        return "say how many games are played."
    if plan.rounds < 1 or plan.games == 0:
        return "there must be at least one game, of at least one round."
    if plan.bye_points is not None and plan.bye_points > 2 * plan.rounds:
        return f"a bye cannot be worth more than the {2 * plan.rounds} points of a game."
    if not plan.tiebreaks or not set(plan.tiebreaks) <= CRITERIA.keys():
        return f"choose its ranking criteria from: {', '.join(CRITERIA)}."
    if plan.pools == 0 or not 2 <= plan.pool_size[0] <= plan.pool_size[1]:
        return "there must be a pool, of at least 2, and the smallest size comes first."
    return next((str(rule.fault) for rule in plan.match_rules.values() if rule.fault), None)
