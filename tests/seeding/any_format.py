"""Formats made at random, with flights of every sort. Only those that pass the checks are given."""

from dataclasses import replace
from random import Random

from scoring.engine.match_rules import MatchRule
from seeding.formats.engine.checks import check_format
from seeding.formats.engine.formats import ROUNDS, Fill, FormatError, Intake, Kind, StagePlan, Take
from seeding.formats.engine.settings import without_unused

RULES = [
    MatchRule(3),
    MatchRule(3, 3, wimbledon=True),
    MatchRule(1, 7),
    MatchRule(rounds=2, shootout=True),
    MatchRule(rounds=4, best_of=3),
    MatchRule(quinte=True),
    MatchRule(quinte=True, wimbledon=True),
]


def _intake(random):
    return random.choice(
        [
            Intake(),
            Intake(Take.OVERALL, random.randint(2, 16)),
            *[Intake(Take.EACH_POOL, random.randint(0, 4))] * 2,
            Intake(Take.EACH_POOL, random.randint(1, 3), random.randint(1, 2)),
        ]
    )


def _rules(random):
    return {name: random.choice(RULES) for name in random.sample(ROUNDS, random.randint(0, 2))}


def _flight(random, stage):
    own = {"intake": _intake(random)} if random.random() < 0.6 else {}
    if random.random() < 0.4:
        own["kind"] = Kind.POOLS if stage.is_bracket else Kind.KNOCKOUT
    if own.get("kind", stage.kind) == Kind.KNOCKOUT:
        own |= _rules(random) | random.choice(
            [{}, {"third_place": not stage.third_place}, {"crossovers_after": 2}]
        )
    else:
        own |= random.choice([{}, {}, {"twice": True}, {"games": 1}])
    return own


def _stage(random, position):
    count = random.randint(1, 4)
    division = random.choice(
        [
            {"pools": count},
            {"pools": count + 1, "sizes": tuple(random.randint(2, 7) for _ in range(count + 1))},
            *[{"flights": True}] * 2,
        ]
    )
    stage = StagePlan(
        f"Stage {position + 1}",
        random.choice([Kind.POOLS, Kind.KNOCKOUT]),
        _intake(random) if position else Intake(),
        fill=random.choice([Fill.SNAKE, Fill.BLOCKS, Fill.BLOCKS]) if "pools" in division else Fill.SNAKE,
        top_pools=random.choice([1, 1, 2]),
        third_place=random.random() < 0.3,
        crossovers_after=random.choice([None, None, None, 2, 4]),
        **division,
        **_rules(random),
    )
    by_flight = tuple(_flight(random, stage) for _ in range(random.randint(0, 2)))
    return without_unused(replace(stage, by_flight=by_flight))


def any_format(seed):
    random, format = Random(seed), ()
    length = random.randint(1, 4)
    while len(format) < length:
        longer = (*format, _stage(random, len(format)))
        try:
            check_format(longer)
        except FormatError:
            continue
        if len(longer) == length or not longer[-1].has_brackets:
            format = longer
    return format
