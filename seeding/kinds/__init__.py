"""The kinds of stage. Whatever differs between them is asked of `kind_of(plan.kind)`."""

from seeding.kinds.base import StageKind
from seeding.kinds.knockout import Knockout
from seeding.kinds.partners import Partners
from seeding.kinds.rotation import Rotation
from seeding.kinds.round_robin import RoundRobin
from seeding.kinds.swiss import Swiss

#: In the order that the editor offers them.
KINDS: dict[str, StageKind] = {
    each.kind: each for each in (Rotation(), RoundRobin(), Swiss(), Partners(), Knockout())
}


def kind_of(kind: str) -> StageKind:
    return KINDS[kind]
