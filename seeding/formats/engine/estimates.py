"""Fitting a format to the number present, and what it then takes to play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import ceil

from scoring.engine.match_rules import MatchRule
from seeding.formats.engine.formats import Format, FormatError, Kind, StagePlan, Take, check_format
from seeding.formats.engine.sizes import pool_sizes, share_tables
from seeding.pairing.brackets import Seed, Slot, bracket
from seeding.pairing.round_robin import games_in_full

# Our own allowances. The minutes of a round come from the time limit of a game.
CHANGEOVER_MINUTES = 2
BREAK_MINUTES = 15
# A race to n takes from n / 2 to about n rounds.
ROUNDS_PER_POINT = 0.85


@dataclass(frozen=True)
class StageEstimate:
    plan: StagePlan
    sizes: list[int]
    # For each entrant; in a knockout these are matches.
    fewest_games: int
    most_games: int
    matches: int
    boards: int
    waves: int
    minutes: int

    @property
    def entrants(self) -> int:
        return sum(self.sizes)


@dataclass(frozen=True)
class Estimate:
    stages: list[StageEstimate]
    # How the format was adapted to the field.
    notes: list[str]

    @property
    def format(self) -> Format:
        return tuple(stage.plan for stage in self.stages)

    @property
    def boards(self) -> int:
        return max(stage.boards for stage in self.stages)

    @property
    def minutes(self) -> int:
        return sum(stage.minutes for stage in self.stages) + BREAK_MINUTES * (len(self.stages) - 1)


def estimate(format: Format, entrants: int, tables: int, game_minutes: float = 8) -> Estimate:
    """Adapt `format` to a field and its boards, or say why it cannot be played.

    `game_minutes` is the time allowed for four rounds.
    """
    check_format(format)
    stages: list[StageEstimate] = []
    notes: list[str] = []
    before = [entrants]
    for wanted in format:
        plan, changes = adapt(wanted, before)
        before = pool_sizes(plan, before)
        stages.append(estimate_stage(plan, before, tables, game_minutes))
        notes += changes
    return Estimate(stages, notes)


def adapt(plan: StagePlan, before: Sequence[int]) -> tuple[StagePlan, list[str]]:
    """The nearest stage that those coming from pools of the sizes `before` can play, and what differs."""
    sizes = pool_sizes(plan, before)
    entrants, games, intake = sum(sizes), plan.games or 0, plan.intake
    notes = []
    if intake.take == Take.OVERALL and entrants < intake.count:
        notes.append(f"there are only {entrants} for the {intake.count} places, so everyone goes through")
    if plan.kind in (Kind.POOLS, Kind.KNOCKOUT) and not plan.flights and len(sizes) < (plan.pools or 0):
        notes.append(f"{entrants} entrants fill only {len(sizes)} of the {plan.pools} pools")
    if plan.page and min(sizes) < 4:
        notes.append("a Page playoff needs 4, so a smaller bracket is a plain knockout")
    if plan.kind == Kind.ROTATION and games > ceil(entrants / 2):
        whole = games >= entrants - 1
        instead = "a whole round robin" if whole else f"a round robin cut short to {games} games"
        notes.append(f"{entrants} entrants are too few for a rotation of {games} games, so it is {instead}")
        plan = replace(plan, kind=Kind.POOLS, pools=1, twice=False, games=None if whole else games)
    elif plan.kind == Kind.SWISS and games > (most := games_in_full(entrants)):
        notes.append(f"{entrants} entrants can play only {most} of the {games} games without a rematch")
        plan = replace(plan, games=most)
    return plan, [f"{plan.name}: {note}." for note in notes]


def estimate_stage(plan: StagePlan, sizes: list[int], tables: int, game_minutes: float = 8) -> StageEstimate:
    if plan.kind == Kind.ROTATION and tables < (needed := ceil(sizes[0] / 2)):
        raise FormatError(
            f"{plan.name}: a rotation of {sizes[0]} needs {needed} tables, and the event has {tables}. "
            "Add tables, or use pools or Swiss, which can be played in waves."
        )
    shares = share_tables(sizes, range(tables))
    boards = [len(share) for share in shares]
    if plan.kind == Kind.KNOCKOUT:
        found = _knockouts(plan, sizes, boards, game_minutes)
        turns = max(map(shares.count, shares))
        return replace(
            found, boards=min(found.boards, tables), waves=found.waves * turns, minutes=found.minutes * turns
        )
    lengths = [_length(plan, size) for size in sizes]
    own = [ceil(size // 2 / share) for size, share in zip(sizes, boards, strict=True)]
    # Pools that share a table wait for each other.
    waves = [
        sum(count for count, other in zip(own, shares, strict=True) if other == share) for share in shares
    ]
    games = [each for size, length in zip(sizes, lengths, strict=True) for each in _games_each(size, length)]
    turns = max(length * wave for length, wave in zip(lengths, waves, strict=True))
    return StageEstimate(
        plan,
        sizes,
        min(games),
        max(games),
        matches=sum(size // 2 * length for size, length in zip(sizes, lengths, strict=True)),
        boards=ceil(sizes[0] / 2) if plan.kind == Kind.ROTATION else min(sum(boards), tables),
        waves=max(waves),
        minutes=ceil(turns * (game_minutes * plan.rounds / 4 + CHANGEOVER_MINUTES)),
    )


def _length(plan: StagePlan, size: int) -> int:
    whole = games_in_full(size, twice=plan.twice)
    return min(plan.games or whole, whole) if plan.kind == Kind.POOLS else plan.games or 0


def _games_each(size: int, length: int) -> tuple[int, int]:
    return (length - ceil(length / size), length - length // size) if size % 2 else (length, length)


def _knockouts(plan: StagePlan, sizes: list[int], boards: list[int], game_minutes: float) -> StageEstimate:
    brackets = [bracket(size, plan) for size in sizes]
    durations, waves, longest = [0.0], [1], [0]
    for slots, share in zip(brackets, boards, strict=True):
        steps = [list(step) for _, step in groupby(slots, key=lambda slot: slot.step)]
        waves += [ceil(len(step) / share) for step in steps]
        longest.append(len(steps))
        durations.append(
            sum(
                ceil(len(step) / share) * max(_match_minutes(slot.rule, game_minutes) for slot in step)
                for step in steps
            )
        )
    fewest = min(map(_fewest_matches, brackets))
    matches = sum(map(len, brackets))
    return StageEstimate(
        plan, sizes, fewest, max(longest), matches, sum(boards), max(waves), ceil(max(durations))
    )


def _fewest_matches(slots: list[Slot]) -> int:
    """One, unless every first loser has another match, as in a bracket of four with a third place."""
    entries = [slot for slot in slots if any(isinstance(source, Seed) for source in slot.sources)]
    consoled = all(slot.key.startswith("semi") for slot in entries) and slots and slots[-1].key == "third"
    return 2 if consoled else min(1, len(slots))


def _match_minutes(rule: MatchRule, game_minutes: float) -> float:
    """Allow for every game of a match: the next step waits for the slowest."""
    rounds = rule.race_to * ROUNDS_PER_POINT if rule.race_to else rule.rounds or 4
    return rule.best_of * (rounds * game_minutes / 4 + CHANGEOVER_MINUTES)
