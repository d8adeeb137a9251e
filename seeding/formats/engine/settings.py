"""Which of a stage's settings have any effect. A format that sets one that has none is refused."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from seeding.formats.engine.formats import Fill, Intake, StagePlan, Take
from seeding.kinds import kind_of

DEFAULTS: dict[str, Any] = {
    each.name: each.default for each in fields(StagePlan) if each.name not in ("name", "kind")
}

# The first release answered with exactly these for every stage, and kept whatever it was given for them.
_FIRST_RELEASE = {
    *("name", "kind", "intake", "games", "rounds", "tiebreaks", "bye_points", "withdrawals", "pools"),
    *("pool_size", "fill", "twice", "flights", "page", "third_place", "match", "final"),
}


def settings_of(plan: StagePlan) -> frozenset[str]:
    """All that its kind has, or the kind of any of its flights."""
    of_flights = (kind_of(each.kind).settings_in_flight for each in plan.variants)
    return kind_of(plan.kind).settings.union({"intake"}, *of_flights)


def unused(plan: StagePlan) -> list[str]:
    """Those that are set although its kind does not have them."""
    known = settings_of(plan)
    return [name for name, usual in DEFAULTS.items() if name not in known and getattr(plan, name) != usual]


def overruled(plan: StagePlan) -> dict[str, str]:
    """Those that are set although another setting decides the matter, each with that other."""
    rivals = [
        ("sizes", "flights", plan.flights),
        ("top_pools", "flights", plan.flights),
        ("fill", "flights", plan.flights and plan.fill != Fill.BLOCKS),
        ("pool_size", "flights", plan.flights),
        ("pool_size", "sizes", plan.sizes),
        ("pool_size", "pools", plan.pools),
        ("pools", "sizes", plan.sizes and plan.pools not in (None, len(plan.sizes))),
        ("top_pools", "fill", not plan.is_ranked),
        ("third_place", "page", all(each.page for each in plan.variants)),
        ("quarterfinal", "page", all(each.page for each in plan.variants)),
        ("placement", "page", all(each.page for each in plan.variants)),
        ("third", "third_place", not any(each.third_place or each.placement for each in plan.variants)),
    ]
    found: dict[str, str] = {}
    for name, rival, applies in rivals:
        if applies and getattr(plan, name) != DEFAULTS[name]:
            found.setdefault(name, rival)
    return found


def effective_intake(intake: Intake) -> Intake:
    count = 0 if intake.take == Take.ALL else intake.count
    return Intake(intake.take, count, intake.wildcards if intake.take == Take.EACH_POOL else 0)


def without_unused(plan: StagePlan) -> StagePlan:
    """The same stage, with whatever has no effect put back to its default."""
    plan = replace(plan, **{name: DEFAULTS[name] for name in unused(plan)})
    idle = [*overruled(plan), *(["pools"] if plan.flights else [])]
    plan = replace(plan, intake=effective_intake(plan.intake), **{name: DEFAULTS[name] for name in idle})
    last = max((index for index, own in enumerate(plan.by_flight, 1) if own), default=0)
    return replace(plan, pools=len(plan.sizes) or plan.pools, by_flight=plan.by_flight[:last])


def plan_as_sent(data: Mapping[str, Any]) -> StagePlan:
    """A program may send back what the first release told it, settings without effect and all."""
    plan = StagePlan.from_json(data)
    return without_unused(plan) if data.keys() == _FIRST_RELEASE else plan
