"""Drawing a rotation's seats, publishing them, and taking them back."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import cast

from django.utils.translation import gettext as _

from play.schedules.old_scores import (
    OldScores,
    apply_present_rules,
    clear_old_scores,
    drop_old_shootouts,
    old_scores,
)
from play.schedules.timetable import arrange_games
from seeding.formats.engine.formats import Kind
from seeding.formats.services.estimates import field_size
from seeding.formats.services.stages import apply_format, format_of, stage_after
from seeding.models import SeatDraw
from seeding.ratings.services.strength import event_strengths
from seeding.rotation.engine import draw as engine
from seeding.rotation.engine.contenders import Contender
from seeding.rotation.engine.rotation import FirstSeat, Moves, SeatingError, tables_for
from seeding.rotation.services.seat_plans import SeatPlan, full_length, kept_apart, schedule_rotation
from tournaments.errors import Refusal
from tournaments.models import Entrant, Pool, Seat, Stage
from tournaments.services.stages import open_stage, require_unlocked
from tournaments.services.transactions import Actor, Change, announce_big_change, changing


@dataclass(frozen=True)
class DrawOptions:
    method: str = engine.DEFAULT_METHOD
    #: Empty for the one that suits singles or doubles.
    pattern: str = ""
    start: str = SeatDraw.Start.BEST
    seed: int | None = None
    clubs_apart: bool = False
    #: Groups of entrants' numbers.
    apart: Sequence[Sequence[int]] = ()


def new_seed() -> int:
    return 100_000 + secrets.randbelow(900_000)


def usual_pattern(stage: Stage) -> str:
    return SeatDraw.Pattern.DOUBLES if stage.event.is_doubles else SeatDraw.Pattern.SINGLES_2026


def _start_afresh(stage: Stage, status: str, seed: int | None, games: int) -> None:
    """An early finish goes with the draw that it cut short."""
    stage.status, stage.seed, stage.games = status, seed, games
    stage.finished_early, stage.games_intended = False, None
    stage.save(update_fields=["status", "seed", "games", "finished_early", "games_intended"])


def require_unpublished(stage: Stage) -> None:
    stage.refresh_from_db(fields=["kind", "status", "games", "games_intended"])
    if stage.kind != Stage.Kind.ROTATION:
        raise Refusal(_("%(stage)s is not a rotation, so it has no seats to draw.") % {"stage": stage})
    if stage.is_public:
        raise Refusal(
            _("%(stage)s is published. Take it back before you change its draw.") % {"stage": stage}
        )


def _tables(stage: Stage, entrants: int) -> list[int]:
    event, needed = stage.event, tables_for(entrants)
    event.refresh_tables()
    if needed > len(event.tables):
        message = _(
            "%(entrants)d entrants need %(needed)d tables, and %(event)s has %(count)d. "
            "Widen its range of tables in its settings."
        )
        raise Refusal(
            message % {"entrants": entrants, "needed": needed, "event": event, "count": len(event.tables)}
        )
    return event.tables[:needed]


def _pins(stage: Stage, entrants: list[Entrant], tables: list[int]) -> dict[int, FirstSeat]:
    """Seats pinned in an earlier draw, and a seat at their own table for those who cannot move."""
    seats = Seat.objects.filter(pool__stage=stage, pinned=True, entrant__in=entrants, table__in=tables)
    pins = {
        seat.entrant_id: FirstSeat(tables.index(seat.table or 0) + 1, cast(Moves, seat.moves))
        for seat in seats
    }
    for entrant in entrants:
        if entrant.fixed_table and entrant.fixed_table in tables:
            place = FirstSeat(tables.index(entrant.fixed_table) + 1, "up")
            if place not in pins.values():
                pins.setdefault(entrant.pk, place)
    return pins


def _field(stage: Stage, draw: SeatDraw) -> tuple[list[Entrant], list[Contender], list[int]]:
    entrants = list(Entrant.objects.ready().filter(event=stage.event))
    tables = _tables(stage, len(entrants))
    strengths, pins = event_strengths(stage.event), _pins(stage, entrants, tables)
    contenders = [
        Contender(
            key=each.pk,
            name=str(each),
            rating=strengths[each.pk].rating,
            rank=strengths[each.pk].rank,
            tier=strengths[each.pk].tier,
            pin=pins.get(each.pk),
            apart=kept_apart(each, draw),
        )
        for each in entrants
    ]
    return entrants, contenders, tables


def _games_to_draw(stage: Stage) -> int:
    """Those that no-shows cost an earlier draw come back if there are tables enough for them now."""
    room = tables_for(field_size(stage.event))
    earlier = SeatDraw.objects.filter(stage=stage, games__lte=room).first()
    return earlier.games if earlier else full_length(stage)


def draw_seats(
    stage: Stage,
    actor: Actor,
    options: DrawOptions | None = None,
    *,
    progress: Callable[[float], None] | None = None,
) -> None:
    """Seat everyone who is ready, in place of any earlier draw. Nothing is public until `publish_seats`."""
    options = options or DrawOptions()
    require_unpublished(stage)
    seed = new_seed() if options.seed is None else options.seed
    draw = SeatDraw(
        stage=stage,
        method=options.method,
        pattern=options.pattern or usual_pattern(stage),
        start=options.start,
        games=_games_to_draw(stage),
        clubs_apart=options.clubs_apart,
        apart=[list(group) for group in options.apart],
    )
    entrants, contenders, tables = _field(stage, draw)
    try:
        drawn = engine.draw(
            contenders,
            draw.games,
            seed=seed,
            method=draw.method,
            pattern=draw.pattern,
            start=draw.start,
            may_skip=not stage.event.no_skip,
            progress=progress,
        )
    except SeatingError as error:
        raise Refusal(str(error)) from error

    announce_big_change(_("Before drawing %(event)s") % {"event": stage.event})
    with changing(stage.event.tournament, actor) as change:
        require_unpublished(stage)
        if _games_to_draw(stage) != draw.games or _field(stage, draw) != (entrants, contenders, tables):
            raise Refusal(_("The entries changed while the seats were being drawn. Draw again."))
        draw.field = [
            {
                "number": entrant.number,
                **{key: getattr(each, key) for key in ("rating", "rank", "tier", "pin", "apart")},
            }
            for entrant, each in zip(entrants, contenders, strict=True)
        ]
        _store(draw, drawn, contenders, tables)
        _start_afresh(stage, Stage.Status.DRAWN, seed, draw.games)
        text = _("Drew %(count)d seats (%(method)s, seed %(seed)d)")
        change.record(
            "seats.drawn", text % {"count": len(entrants), "method": draw, "seed": seed}, event=stage.event
        )


def _store(draw: SeatDraw, drawn: engine.Draw, contenders: list[Contender], tables: list[int]) -> None:
    SeatDraw.objects.filter(stage=draw.stage).delete()
    draw.stage.seat_repairs.all().delete()
    draw.save()
    # The pool outlives its draws, because retired games and their scores hang on it.
    pool = Pool.objects.update_or_create(stage=draw.stage, position=1, defaults={"tables": tables})[0]
    pool.seats.all().delete()
    places = {key: place for place, key in drawn.seating.items()}
    # In order of entry: an order of strength would show in the standings before anyone has played.
    Seat.objects.bulk_create(
        Seat(
            pool=pool,
            entrant_id=each.key,
            position=position,
            table=tables[places[each.key].table - 1],
            moves=places[each.key].moves,
            pinned=each.pin is not None,
            tier=drawn.tiers[each.key],
            rating=each.rating,
        )
        for position, each in enumerate(contenders, 1)
    )


def publish_seats(stage: Stage, actor: Actor, *, keep_scores: bool = True) -> None:
    """Make the seats public and put the games in play. Publishing twice does no harm.

    Without `keep_scores`, a game that an earlier draw also had is played afresh.
    """
    with changing(stage.event.tournament, actor) as change:
        stage.event.refresh_from_db()
        plan = SeatPlan.of(stage)
        if stage.is_public:
            return
        if changed := plan.unseated() + plan.dropped_out() + plan.came_back():
            names = ", ".join(map(str, changed[:5]))
            raise Refusal(
                _("The entries have changed since the draw (%(names)s). Draw again.") % {"names": names}
            )
        if not keep_scores:
            clear_old_scores(scores_in_seats(stage), actor)
        _put_in_play(stage, change)


def scores_in_seats(stage: Stage) -> OldScores:
    return old_scores(stage, _put_in_play)


def _put_in_play(stage: Stage, change: Change) -> None:
    apply_present_rules(stage, change)
    # Opened first, since only a public stage can hold the forfeits of someone who has left.
    open_stage(stage, change)
    schedule_rotation(stage)
    drop_old_shootouts(stage, change.actor)


def unpublish_seats(stage: Stage, actor: Actor) -> None:
    """Back to the preview. Scores are kept, and count again wherever the same games are published."""
    with changing(stage.event.tournament, actor) as change:
        plan = SeatPlan.of(stage)
        require_reseatable(stage)
        arrange_games(plan.pool, [])
        stage.status = Stage.Status.DRAWN
        stage.save(update_fields=["status"])
        change.record(
            "stage.unpublished", _("Took back the draw of %(stage)s") % {"stage": stage}, event=stage.event
        )


def require_reseatable(stage: Stage) -> None:
    following = stage_after(stage)
    if stage.status == Stage.Status.FINISHED or (following and following.status != Stage.Status.PLANNED):
        raise Refusal(_("%(stage)s is finished. Undo what came after it first.") % {"stage": stage})
    require_unlocked(stage)


def discard_draw(stage: Stage, actor: Actor) -> None:
    with changing(stage.event.tournament, actor) as change:
        require_unpublished(stage)
        if stage.status == Stage.Status.PLANNED:
            return
        _start_afresh(stage, Stage.Status.PLANNED, None, SeatDraw.objects.get(stage=stage).games)
        Seat.objects.filter(pool__stage=stage).delete()
        stage.pools.update(tables=[])
        SeatDraw.objects.filter(stage=stage).delete()
        stage.seat_repairs.all().delete()
        change.record(
            "seats.discarded", _("Discarded the draw of %(stage)s") % {"stage": stage}, event=stage.event
        )


def fit_small_field(stage: Stage, actor: Actor, *, games: int | None) -> None:
    """For a field too small for its games: play `games` instead, or with None a round robin."""
    with changing(stage.event.tournament, actor):
        stage.refresh_from_db(fields=["status"])
        if stage.is_public:
            unpublish_seats(stage, actor)
        discard_draw(stage, actor)
        first, *rest = format_of(stage.event)
        first = replace(first, games=games) if games else replace(first, kind=Kind.POOLS, games=None, pools=1)
        apply_format(stage.event, (first, *rest), actor)
