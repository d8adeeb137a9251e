"""A stage that has not been drawn, as far as it can be foreseen, so that it can be played on paper."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from hall.public.brackets import Drawing, drawing_of
from play.advancing.engine.advancing import fill_of, is_by_lot
from play.schedules.brackets import Bracket, BracketMatch, BracketSide, awaited_from
from scoring.services.games import rule_in
from seeding.formats.engine.estimates import adapt
from seeding.formats.engine.filling import fill_pools
from seeding.formats.engine.formats import Fill, Intake, StagePlan, Take
from seeding.formats.engine.sizes import keeps_flights, pool_name, pool_sizes, tables_of_pools
from seeding.formats.services.estimates import field_size
from seeding.formats.services.stages import plan_of, ranked_sizes, refusing_unplayable
from seeding.kinds import kind_of
from seeding.pairing.brackets import Seed, Source, bracket
from tournaments.models import Event, Pool, Stage

USUAL_GAMES = 10


@dataclass(frozen=True)
class BlankPool:
    name: str
    tables: list[int]
    #: Who belongs on each line, such as "Rank 3". Empty where a draw or several pools decide it.
    lines: list[str]
    #: The stage as this pool's flight plays it.
    plan: StagePlan


@dataclass(frozen=True)
class Outline:
    plan: StagePlan
    pools: list[BlankPool]

    @property
    def sizes(self) -> list[int]:
        return [len(pool.lines) for pool in self.pools]


def outline_of(stage: Stage, size: int | None = None) -> Outline:
    """The pools that the format would make from today's entries, or else one of `size` for each kind."""
    tables, plan = stage.event.tables, plan_of(stage)
    if size:
        kinds = {flight.kind: flight for flight in reversed(plan.variants)}
        return Outline(
            plan,
            [
                BlankPool("", tables[: kind_of(own.kind).boards(own, size)], [""] * size, own)
                for own in kinds.values()
            ],
        )
    sizes, flights = [field_size(stage.event)], [range(1)]
    with refusing_unplayable():
        for each in stage.event.stages.filter(position__lte=stage.position):
            before, sources = sizes, flights
            plan, _notes = adapt(plan_of(each), before, sources)
            sizes = _drawn_sizes(each) or pool_sizes(plan, before, sources)
            flights = plan.flights_among(len(sizes))
        shares = tables_of_pools(plan, sizes, tables)
    lines = _lines(plan, before, sources, sizes) if stage.position > 1 else [[""] * size for size in sizes]
    pools = [
        BlankPool(pool_name(index) if len(sizes) > 1 else "", share, lines[index], plan.for_flight(index))
        for index, share in enumerate(shares)
    ]
    return Outline(plan, pools)


def _drawn_sizes(stage: Stage) -> list[int]:
    """With 0 for a flight that sits the stage out."""
    sizes = {pool.position: size for pool, size in ranked_sizes(stage).items()}
    return [sizes.get(position, 0) for position in range(1, max(sizes, default=0) + 1)]


def _lines(plan: StagePlan, before: list[int], flights: list[range], sizes: list[int]) -> list[list[str]]:
    if keeps_flights(plan, len(flights)):
        return [
            _lines_from(flights[index], plan.for_flight(index), size, named=len(before) > 1)
            for index, size in enumerate(sizes)
        ]
    by_place = any(each.intake.take == Take.EACH_POOL for each in plan.variants) and len(before) > 1
    if by_place and len(flights) == len(sizes) == 1:
        return [_lines_from(flights[0], plan, sizes[0], named=True)]
    if by_place or is_by_lot(plan) or fill_of(plan) == Fill.TIERS:
        return [[""] * size for size in sizes]
    pools = fill_pools(range(1, sum(sizes) + 1), sizes, fill_of(plan), seed=0, top_pools=plan.top_pools)
    return [[_("Rank %(rank)d") % {"rank": rank} for rank in ranks] for ranks in pools]


def _lines_from(pools: range, flight: StagePlan, size: int, *, named: bool) -> list[str]:
    """For a pool or bracket that takes the top of one flight, which was played in `pools`."""
    if len(pools) == 1:
        text = _("Pool %(pool)s, rank %(rank)d") if named else _("Rank %(rank)d")
        return [text % {"pool": pool_name(pools[0]), "rank": rank} for rank in range(1, size + 1)]
    is_crossed = flight.is_bracket and not flight.page and flight.intake == Intake(Take.EACH_POOL, 2)
    return _crossed_semifinals() if is_crossed and (len(pools), size) == (2, 4) else [""] * size


def _crossed_semifinals() -> list[str]:
    """The first two of each of two equal pools meet crosswise, as at the WCC."""
    return [
        _("The pool winner with more points, then 20s"),
        _("The other pool winner"),
        _("Second in the pool of seed 1"),
        _("Second in the pool of seed 2"),
    ]


def games_on_a_blank_card(stage: Stage, outline: Outline | None) -> int:
    if not stage.has_length_by_size or outline is None:
        return stage.games or USUAL_GAMES
    pools = (pool for pool in outline.pools if pool.plan.has_length_by_size and len(pool.lines) > 1)
    return max(
        (kind_of(pool.plan.kind).games_long(pool.plan, len(pool.lines)) for pool in pools),
        default=USUAL_GAMES,
    )


def blank_matches(event: Event, pool: BlankPool) -> list[BracketMatch]:
    with refusing_unplayable():
        slots = bracket(len(pool.lines), pool.plan) if pool.plan.is_bracket else []
    names = {slot.key: slot.name for slot in slots}

    def line(source: Source) -> BracketSide:
        if isinstance(source, Seed):
            return BracketSide(None, source.number, pool.lines[source.number - 1], [], won=False, fed_by=None)
        fed_by = source.key if source.won else None
        return BracketSide(None, None, awaited_from(source, names), [], won=False, fed_by=fed_by)

    return [
        BracketMatch(
            slot, rule_in(event, slot.rule), tuple(map(line, slot.sources)), [], None, walkover=False
        )
        for slot in slots
    ]


def blank_drawings(event: Event, outline: Outline) -> list[Drawing]:
    brackets = [Bracket(Pool(name=pool.name), blank_matches(event, pool)) for pool in outline.pools]
    return [drawing_of(each) for each in brackets if each.matches]
