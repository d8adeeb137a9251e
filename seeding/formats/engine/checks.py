"""Refusing a format that could not be played by a field of any size."""

from collections.abc import Iterator

from scoring.engine.criteria import CRITERIA
from seeding.formats.engine import check_messages as say
from seeding.formats.engine.formats import MOST_STAGES, Format, FormatError, Intake, StagePlan, Take
from seeding.formats.engine.settings import effective_intake, overruled, unused
from seeding.formats.engine.sizes import keeps_flights, own_intakes, pool_name
from seeding.kinds import kind_of
from tournaments.messages import Message

Faults = Iterator[Message]


def check_format(stages: Format) -> None:
    if not 1 <= len(stages) <= MOST_STAGES:
        raise FormatError(say.STAGE_COUNT(most=MOST_STAGES))
    # How many flights the stage before has, unless that depends on the field.
    flights: int | None = 1
    for before, plan in zip((None, *stages), stages, strict=False):
        kept = keeps_flights(plan, flights or 0)
        count = flights if kept else _flight_count(plan)
        for fault in _stage_faults(before, plan, count, kept=kept):
            raise FormatError(say.IN_STAGE(stage=plan.name, text=fault))
        for index in range(len(plan.by_flight)):
            for fault in _flight_faults(before, plan, index, kept=kept):
                raise FormatError(say.IN_FLIGHT(stage=plan.name, flight=pool_name(index), text=fault))
        flights = count


def _flight_count(plan: StagePlan) -> int | None:
    pools = len(plan.sizes) or plan.pools
    return pools and len(plan.flights_among(pools)) if plan.is_ranked else 1


def _stage_faults(before: StagePlan | None, plan: StagePlan, flights: int | None, *, kept: bool) -> Faults:
    yield from _faults_in_order(before, plan)
    for setting in unused(plan):
        yield say.UNUSED(setting=setting, kind=kind_of(plan.kind).label)
    for setting, rival in overruled(plan).items():
        yield say.OVERRULED(setting=setting, rival=rival)
    if plan.flights and plan.pools not in (1, None, flights):
        yield say.OVERRULED(setting="pools", rival="flights")
    yield from _faults_in_intake(plan.intake, kept=kept)
    yield from _faults_in_play(plan)
    yield from _faults_in_flights(plan, flights)
    if len(plan.by_flight) != flights:
        yield from kind_of(plan.kind).faults(plan.for_flight(len(plan.by_flight)))


def _faults_in_order(before: StagePlan | None, plan: StagePlan) -> Faults:
    if before is None:
        if plan.flights or any(each.intake.take != Take.ALL for each in plan.variants):
            yield say.EVERYONE_FIRST()
        return
    if before.has_brackets:
        yield say.AFTER_KNOCKOUT()
    if (kind := kind_of(plan.kind)).first_only:
        yield say.FIRST_ONLY(kind=kind.label)
    if plan.flights and not before.is_ranked:
        yield say.FLIGHTS_NEED_BLOCKS()


def _faults_in_intake(intake: Intake, *, kept: bool) -> Faults:
    effective = effective_intake(intake)
    if intake != effective:
        yield say.OVERRULED(setting="count" if intake.count != effective.count else "wildcards", rival="take")
    if kept:
        if intake.take == Take.OVERALL or intake.wildcards:
            yield say.FLIGHTS_BY_PLACE()
    elif intake.take == Take.OVERALL and intake.count < 2:
        yield say.TWO_THROUGH()
    elif intake.is_nobody:
        yield say.ONE_OF_EACH()


def _faults_in_play(plan: StagePlan) -> Faults:
    if plan.rounds < 1 or plan.games == 0:
        yield say.ROUNDS()
    if plan.bye_points is not None and plan.bye_points > 2 * plan.rounds:
        yield say.BYE_POINTS(most=2 * plan.rounds)
    if not plan.tiebreaks or not set(plan.tiebreaks) <= CRITERIA.keys():
        yield say.CRITERIA(known=list(CRITERIA))
    if plan.pools == 0 or not 2 <= plan.pool_size[0] <= plan.pool_size[1] or min(plan.sizes, default=2) < 2:
        yield say.POOL_SIZE()
    if plan.sizes and plan.intake.take == Take.OVERALL and sum(plan.sizes) != plan.intake.count:
        yield say.SIZES_EXCEED(total=sum(plan.sizes), through=plan.intake.count)


def _faults_in_flights(plan: StagePlan, flights: int | None) -> Faults:
    if not 1 <= plan.top_pools <= (len(plan.sizes) or plan.pools or plan.top_pools):
        yield say.TOP_POOLS()
    if plan.by_flight and flights == 1 and not plan.flights:
        yield say.ONLY_FLIGHT() if plan.is_ranked or plan.pools == 1 else say.NOT_IN_FLIGHTS()
    if flights and len(plan.by_flight) > flights:
        yield say.NO_SUCH_FLIGHT(flight=pool_name(flights))
    if all(each.intake.is_nobody for each in plan.variants[:flights]):
        yield say.NOBODY_PLAYS()


def _flight_faults(before: StagePlan | None, plan: StagePlan, index: int, *, kept: bool) -> Faults:
    own, flight = plan.by_flight[index], plan.for_flight(index)
    kind = kind_of(flight.kind)
    if flight.kind != plan.kind and not (kind.mixes and kind_of(plan.kind).mixes):
        yield say.FLIGHT_KIND(kind=kind.label)
    for setting in own:
        if setting != "intake" and plan.top_pools > 1:
            yield say.NOT_BY_FLIGHT(setting=setting)
        elif setting not in {"kind", "intake", *kind.settings}:
            yield say.UNUSED(setting=setting, kind=kind.label)
        elif setting not in {"kind", "intake", *kind.flight_settings}:
            yield say.NOT_BY_FLIGHT(setting=setting)
    for setting in ("third_place", "placement"):
        if own.get(setting) and flight.page:
            yield say.OVERRULED(setting=setting, rival="page")
    if "intake" in own:
        yield from _faults_in_intake(flight.intake, kept=kept)
        if not kept and index >= len(own_intakes(plan)):
            yield say.INTAKE_ORDER()
    if kept and before and own and before.for_flight(index).intake.is_nobody and not flight.intake.is_nobody:
        yield say.SAT_OUT(before=before.name)
    yield from kind.faults(flight)
