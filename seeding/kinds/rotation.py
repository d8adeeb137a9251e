"""One colour moves up a table after each game, and the other down."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from seeding.formats.engine.formats import Kind, StagePlan
from seeding.kinds.base import RANKING, StageKind, Workload
from seeding.pairing.draws import DrawnPool
from seeding.pairing.planning import Circumstances, Planned, plan_rotation
from tournaments.messages import Message, MessageType

_LABEL = MessageType("kind.rotation", "a rotation")
_NAME = MessageType("kind.rotation.name", "Rotation")
_SENTENCE = MessageType(
    "kind.rotation.sentence", "a rotation of %(count)d game", plural="a rotation of %(count)d games"
)
_WHOLE = MessageType(
    "kind.rotation.whole_round_robin",
    "%(entrants)d entrants are too few for a rotation of %(games)d games, so it is a whole round robin.",
)
_CUT_SHORT = MessageType(
    "kind.rotation.short_round_robin",
    "%(entrants)d entrants are too few for a rotation of %(games)d games, "
    "so it is a round robin cut short to %(games)d games.",
)
_TOO_FEW_TABLES = MessageType(
    "kind.rotation.too_few_tables",
    "a rotation of %(entrants)d needs %(needed)d tables, and the event has %(tables)d. "
    "Add tables, or use pools or Swiss, which can be played in waves.",
)


class Rotation(StageKind):
    kind = Kind.ROTATION
    label = _LABEL()
    names = (_NAME(),)
    settings = RANKING
    first_only = True
    needs_games = True

    def faults_in_field(self, plan: StagePlan, size: int, tables: int) -> Iterator[Message]:
        if tables < (needed := ceil(size / 2)):
            yield _TOO_FEW_TABLES(entrants=size, needed=needed, tables=tables)

    def adapt(self, plan: StagePlan, sizes: Sequence[int]) -> tuple[StagePlan, list[Message]]:
        entrants, games = sum(sizes), plan.games or 0
        if games <= ceil(entrants / 2):
            return plan, []
        whole = games >= entrants - 1
        note = (_WHOLE if whole else _CUT_SHORT)(entrants=entrants, games=games)
        return replace(plan, kind=Kind.POOLS, games=None if whole else games), [note]

    def workload(self, plan: StagePlan, size: int, game_minutes: float) -> Workload:
        # Whoever has the bye still passes through a table.
        return replace(super().workload(plan, size, game_minutes), boards=ceil(size / 2))

    def plan_games(self, now: Circumstances) -> Planned:
        return plan_rotation(now)

    def length(self, games: int, pools: Sequence[DrawnPool]) -> int:
        # No-shows can leave fewer tables than games, and nobody meets twice.
        return min(games, len(pools[0].tables))

    def sentence(self, plan: StagePlan, sizes: Sequence[int]) -> Message:
        return _SENTENCE(count=plan.games or 0)
