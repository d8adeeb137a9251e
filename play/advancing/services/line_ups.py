"""Storing a stage's pools, and the choices that they were drawn with."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from uuid import UUID

from django.utils.translation import gettext as _

from play.advancing.services.qualifying import Choices, Qualifying
from play.schedules.knockouts import update_bracket
from play.schedules.old_scores import drop_old_shootouts
from play.schedules.pools import schedule_pool
from play.schedules.replanning import replan
from play.schedules.swiss import pair_next_game
from play.schedules.timetable import arrange_games, planned_games, rearrange
from seeding.formats.engine.sizes import pool_name, share_tables
from seeding.formats.services.stages import intended_plan, refusing_unplayable, set_cuts
from seeding.models import StageDraw
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game, Match, Pool, Seat, Stage
from tournaments.services.schedule import Pairing, set_schedule
from tournaments.services.stages import require_open
from tournaments.services.transactions import Change


def reread(stage: Stage) -> None:
    """Bring a stage and its event up to date, once the tournament's lock is held."""
    event = stage.event
    stage.refresh_from_db()
    event.refresh_from_db()
    stage.event = event


def require_changeable(stage: Stage) -> None:
    if stage.kind == Stage.Kind.ROTATION or not stage.is_public:
        raise Refusal(_("%(stage)s has no pools or bracket in play.") % {"stage": stage})
    require_open(stage)


def seated(stage: Stage) -> list[list[Seat]]:
    seats = Seat.objects.filter(pool__stage=stage).with_names().select_related("pool")
    ordered = seats.order_by("pool__position", "position", "pk")
    return [list(pool) for _id, pool in groupby(ordered, key=lambda seat: seat.pool_id)]


def draw_of(stage: Stage) -> StageDraw:
    """Unsaved if the stage was not drawn here, as one imported from cards was not."""
    return StageDraw.objects.filter(stage=stage.pk).first() or StageDraw(
        stage_id=stage.pk, games=intended_plan(stage).games
    )


def choices_of(stage: Stage) -> Choices:
    draw = draw_of(stage)
    return Choices(stage.seed or 0, frozenset(draw.gone), draw.close_ranks)


def remember_draw(stage: Stage, choices: Choices, found: Qualifying) -> None:
    """Freeze who qualified, so that a later correction can be told from a choice already made."""
    draw = draw_of(stage)
    draw.gone, draw.close_ranks, draw.qualified = sorted(choices.gone), choices.close_ranks, outcome(found)
    draw.save()


def outcome(found: Qualifying) -> list[list[int]]:
    return found.numbers + [[entrant.number for entrant in tie] for tie in found.ties]


def seat_pools(stage: Stage, pools: Sequence[Sequence[int]], change: Change) -> None:
    """Make `pools` the stage's line-up, and schedule it. The same pairings find their scores again."""
    # Whoever has left stays left, wherever they are drawn.
    left = {seat.entrant_id: seat for pool in seated(stage) for seat in pool if seat.left}
    earlier = _game_ids(stage)
    clear_pools(stage)
    with refusing_unplayable():
        shares = share_tables([len(pool) for pool in pools], stage.event.tables)
    drawn = []
    for index, (entrants, tables) in enumerate(zip(pools, shares, strict=True)):
        fields = {"name": pool_name(index), "tables": tables}
        pool = Pool.objects.update_or_create(stage=stage, position=index + 1, defaults=fields)[0]
        pool.stage = stage
        seats = [left.get(entrant) or Seat(entrant_id=entrant) for entrant in entrants]
        for position, seat in enumerate(seats, 1):
            seat.pool, seat.position = pool, position
        Seat.objects.bulk_create(seats)
        drawn.append(pool)
    set_cuts(stage)
    for pool in drawn:
        _schedule(pool, change)
    _spare_leavers(stage, earlier)
    drop_old_shootouts(stage, change.actor)


def swap_in(stage: Stage, swaps: list[tuple[Entrant, Entrant]], change: Change, *, overrule: bool) -> None:
    """The second of each pair takes the seat of the first. Games between the others keep their scores.

    With `overrule`, a bracket is filled afresh, even where its matches have begun.
    """
    pools = list(stage.pools.filter(seats__entrant__in=[out for out, _heir in swaps]).distinct())
    earlier = _game_ids(stage)
    for out, heir in swaps:
        Seat.objects.filter(pool__stage=stage, entrant=out).update(entrant=heir, left=False, last_game=0)
        text = _("%(heir)s replaces %(gone)s in %(stage)s") % {"heir": heir, "gone": out, "stage": stage}
        change.record("qualifier.replaced", text, event=stage.event)
    heirs: dict[int | None, int] = {out.pk: heir.pk for out, heir in swaps}
    for pool in pools:
        if stage.kind == Stage.Kind.KNOCKOUT:
            update_bracket(pool, change, overrule=overrule)
        else:
            # Scheduling the pool afresh could pair the others differently.
            arrange_games(pool, [_handed_over(each, heirs) for each in planned_games(pool)])
    _spare_leavers(stage, earlier)
    if any(each.fixed_table for swap in swaps for each in swap):
        # Their table may be another pool's.
        replan(stage, change)
    set_cuts(stage)
    drop_old_shootouts(stage, change.actor)


def _game_ids(stage: Stage) -> set[UUID]:
    return set(Game.objects.filter(pool__stage=stage).values_list("pk", flat=True))


def _spare_leavers(stage: Stage, earlier: set[UUID]) -> None:
    """Someone who has left cannot have played a game that they did not have, however early it comes."""
    for seat in Seat.objects.filter(pool__stage=stage, left=True).select_related("pool", "entrant"):
        unplayed = (
            Game.objects.without_byes().filter(pool=seat.pool, match=None, result=None).of(seat.entrant)
        )
        if new := [game.number for game in unplayed if game.pk not in earlier]:
            seat.last_game = min(new) - 1
            seat.save(update_fields=["last_game"])
            rearrange(seat.pool)


def _handed_over(pairing: Pairing, heirs: dict[int | None, int]) -> Pairing:
    side_a, side_b = (heirs.get(side, side) for side in (pairing.side_a_id, pairing.side_b_id))
    return replace(pairing, side_a_id=side_a, side_b_id=side_b)


def _schedule(pool: Pool, change: Change) -> None:
    if pool.stage.kind == Stage.Kind.KNOCKOUT:
        update_bracket(pool, change, overrule=True)
    elif pool.stage.kind == Stage.Kind.SWISS:
        arrange_games(pool, [])
        pair_next_game(pool.stage, change.actor)
    else:
        schedule_pool(pool)


def clear_pools(stage: Stage) -> None:
    """Pools, matches and games stay as empty or retired rows, because the scores hang from them."""
    matches = Match.objects.filter(pool__stage=stage)
    for match in matches.filter(games__retired=False).distinct().select_related("pool"):
        set_schedule(match.pool, [], match=match)
    matches.filter(games=None).delete()
    matches.update(side_a=None, side_b=None, winner=None)
    for pool in stage.pools.all():
        arrange_games(pool, [])
    Seat.objects.filter(pool__stage=stage).delete()
    stage.pools.update(tables=[], cuts=[])
    StageDraw.objects.filter(stage=stage).update(kept=[])
