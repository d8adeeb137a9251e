"""A stage that has not been drawn, as far as it can be foreseen, so that it can be played on paper."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from hall.public.brackets import Drawing, drawing_of
from play.advancing.engine.advancing import fill_of, is_by_lot
from play.schedules.brackets import Bracket, BracketMatch, BracketSide, awaited_from
from seeding.formats.engine.estimates import adapt
from seeding.formats.engine.filling import fill_pools
from seeding.formats.engine.formats import Fill, Intake, StagePlan, Take
from seeding.formats.engine.sizes import pool_name, pool_sizes, share_tables
from seeding.formats.services.estimates import field_size
from seeding.formats.services.stages import plan_of, ranked_sizes, refusing_unplayable, stage_before
from seeding.pairing.brackets import Seed, Source, bracket
from seeding.pairing.round_robin import round_robin
from tournaments.models import Pool, Stage

USUAL_GAMES = 10


@dataclass(frozen=True)
class BlankPool:
    name: str
    tables: list[int]
    #: Who belongs on each line, such as "Rank 3". Empty where a draw or several pools decide it.
    lines: list[str]


@dataclass(frozen=True)
class Outline:
    plan: StagePlan
    pools: list[BlankPool]

    @property
    def sizes(self) -> list[int]:
        return [len(pool.lines) for pool in self.pools]


def outline_of(stage: Stage, size: int | None = None) -> Outline:
    """The pools that the format would make from today's entries, or else one pool of `size`."""
    tables = stage.event.tables
    if size:
        return Outline(plan_of(stage), [BlankPool("", tables[: size // 2], [""] * size)])
    sizes = [field_size(stage.event)]
    with refusing_unplayable():
        for each in stage.event.stages.filter(position__lte=stage.position):
            before = sizes
            plan, _notes = adapt(plan_of(each), before)
            sizes = list(ranked_sizes(each).values()) or pool_sizes(plan, before)
        shares = share_tables(sizes, tables)
    names = [pool_name(index) if len(sizes) > 1 else "" for index in range(len(sizes))]
    lines = _lines(plan, before, sizes) if stage.position > 1 else None
    if lines is None and len(before) == 2 and sizes == [4] and _is_crossed(stage, plan):
        lines = [_crossed_semifinals()]
    lines = lines or [[""] * size for size in sizes]
    return Outline(plan, [BlankPool(*each) for each in zip(names, shares, lines, strict=True)])


def _lines(plan: StagePlan, before: list[int], sizes: list[int]) -> list[list[str]] | None:
    if plan.is_bracket and plan.flights:
        text = _("Pool %(pool)s, rank %(rank)d") if len(sizes) > 1 else _("Rank %(rank)d")
        return [
            [text % {"pool": pool_name(index), "rank": rank} for rank in range(1, size + 1)]
            for index, size in enumerate(sizes)
        ]
    if is_by_lot(plan) or fill_of(plan) == Fill.TIERS:
        return None
    if plan.intake.take == Take.EACH_POOL and len(before) > 1:
        return None
    pools = fill_pools(range(1, sum(sizes) + 1), sizes, fill_of(plan), seed=0)
    return [[_("Rank %(rank)d") % {"rank": rank} for rank in ranks] for ranks in pools]


def _is_crossed(stage: Stage, plan: StagePlan) -> bool:
    """Whether the first two of each of two equal pools meet crosswise, as at the WCC."""
    earlier = stage_before(stage)
    if earlier is None or plan_of(earlier).is_ranked:
        return False
    return plan.is_bracket and not plan.page and plan.intake == Intake(Take.EACH_POOL, 2)


def _crossed_semifinals() -> list[str]:
    return [
        _("The pool winner with more points, then 20s"),
        _("The other pool winner"),
        _("Second in the pool of seed 1"),
        _("Second in the pool of seed 2"),
    ]


def games_on_a_blank_card(stage: Stage, outline: Outline | None) -> int:
    if not stage.is_round_robin or outline is None:
        return stage.games or USUAL_GAMES
    plan = outline.plan
    return max(
        meeting.number
        for size in outline.sizes
        for meeting in round_robin(range(1, max(size, 2) + 1), [], games=plan.games, twice=plan.twice)
    )


def blank_matches(plan: StagePlan, pool: BlankPool) -> list[BracketMatch]:
    with refusing_unplayable():
        slots = bracket(len(pool.lines), plan)
    names = {slot.key: slot.name for slot in slots}

    def line(source: Source) -> BracketSide:
        if isinstance(source, Seed):
            return BracketSide(None, source.number, pool.lines[source.number - 1], [], won=False, fed_by=None)
        fed_by = source.key if source.won else None
        return BracketSide(None, None, awaited_from(source, names), [], won=False, fed_by=fed_by)

    return [BracketMatch(slot, tuple(map(line, slot.sources)), [], None, walkover=False) for slot in slots]


def blank_drawings(outline: Outline) -> list[Drawing]:
    brackets = [Bracket(Pool(name=pool.name), blank_matches(outline.plan, pool)) for pool in outline.pools]
    return [drawing_of(each) for each in brackets if each.matches]
