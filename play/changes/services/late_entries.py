"""Seating a latecomer or a stand-in once a stage has been drawn."""

from dataclasses import replace

from django.db.models import Count, Max, Q
from django.utils.translation import gettext as _

from play.changes.services.withdrawals import latest_seat
from play.rotation.services.attendance import mark_present
from play.rotation.services.no_shows import take_empty_seat, undo_repair
from play.schedules.in_play import (
    check_in_play,
    drawn_pools,
    last_game_begun,
    require_stage_in_play,
)
from play.schedules.pools import meeting_of, pairing_of, schedule_pool
from play.schedules.replanning import replan
from play.schedules.swiss import games_paired
from play.schedules.timetable import arrange_games, planned_games
from seeding.formats.services.club_nights import players_named
from seeding.formats.services.stages import plan_of, set_cuts, stage_before
from seeding.pairing.latecomers import fit_in, take_out
from seeding.pairing.round_robin import PoolGame
from seeding.rotation.services.seat_plans import SeatPlan
from tournaments.entries.services.entrants import confirm_entry, is_in_play, register
from tournaments.errors import Refusal
from tournaments.models import Entrant, Event, Game, Player, Pool, Seat, Stage
from tournaments.services.schedule import GameIdentity, game_identity
from tournaments.services.transactions import Actor, changing


def enter_late(
    entrant: Entrant, actor: Actor, *, pool: Pool | None = None, from_game: int | None = None
) -> Seat:
    """Seat a confirmed entrant in the stage being played, by default from the first game with no score."""
    event = entrant.event
    with changing(event.tournament, actor) as change:
        stage = require_stage_in_play(event)
        _check_may_join(stage, entrant)
        pool = _pool_to_join(stage, pool)
        mark_present(event, [entrant.pk], actor)
        first = from_game or last_game_begun(pool.games.all()) + 1
        if stage.kind == Stage.Kind.ROTATION:
            _join_rotation(stage, entrant, first, actor)
        elif stage.kind == Stage.Kind.SWISS:
            first = _join_swiss(pool, entrant, from_game)
        else:
            _join_pool(pool, entrant, first)
        pool.seats.filter(entrant=entrant).update(joined_late=True)
        if entrant.fixed_table:
            # Their table may be another pool's.
            replan(stage, change, from_game=first)
        set_cuts(stage)
        text = _("%(name)s joined %(stage)s from game %(number)d")
        change.record("entrant.late", text % {"name": entrant, "stage": stage, "number": first}, event=event)
        return pool.seats.get(entrant=entrant)


def register_late(
    event: Event,
    name: str,
    actor: Actor,
    *,
    partner: str = "",
    pool: Pool | None = None,
    from_game: int | None = None,
) -> Seat:
    """`enter_late` by name, entering them first if need be."""
    with changing(event.tournament, actor):
        players = players_named(event.tournament.organisation, [name, partner], field="name")
        if not players:
            raise Refusal(_("Give their name."), field="name")
        entrant = _earlier_entry(event, players) or register(event, actor, *players)
        if entrant.status == Entrant.Status.DISQUALIFIED or is_in_play(entrant):
            message = _("%(name)s is in the draw already. If they left, undo that under Changes.")
            raise Refusal(message % {"name": entrant}, field="name")
        confirm_entry(entrant, actor)
        return enter_late(entrant, actor, pool=pool, from_game=from_game)


def _earlier_entry(event: Event, players: list[Player]) -> Entrant | None:
    if not all(player.pk for player in players):
        return None
    # "confirmed" sorts first, so of two entries it is the live one.
    entries = event.entrants.filter(player__in=players).order_by("status")
    return next((each for each in entries if set(each.players) == set(players)), None)


def add_stand_in(
    event: Event, actor: Actor, *, name: str = "", pool: Pool | None = None, from_game: int | None = None
) -> Seat:
    """Give those who would have a bye someone to play. The games count for them; the stand-in has no rank."""
    with changing(event.tournament, actor):
        stage = require_stage_in_play(event)
        pool = _pool_to_join(stage, pool)
        has_empty_seat = pool.seats.filter(left=False).count() % 2 or stage.kind == Stage.Kind.ROTATION
        if not has_empty_seat and stage.kind != Stage.Kind.KNOCKOUT:
            raise Refusal(_("Nobody has a bye there, so a stand-in would have nobody to play."))
        stand_in = register(event, actor, Player(name=name.strip() or _("Stand-in")), stand_in=True)
        return enter_late(stand_in, actor, pool=pool, from_game=from_game)


def undo_late_entry(entrant: Entrant, actor: Actor) -> None:
    """Take a latecomer or a stand-in out again, and put back the games that made room for them."""
    event = entrant.event
    with changing(event.tournament, actor) as change:
        seat = latest_seat(entrant)
        if seat is None or not seat.joined_late:
            raise Refusal(_("%(name)s did not join late.") % {"name": entrant})
        pool, stage = seat.pool, seat.pool.stage
        check_in_play(stage)
        if Game.objects.filter(pool=pool, result__isnull=False).of(entrant).exists():
            raise Refusal(_("%(name)s has a score already. Withdraw them instead.") % {"name": entrant})
        if stage.kind == Stage.Kind.ROTATION:
            _leave_rotation(stage, entrant, actor)
        else:
            _leave_pool(seat)
        if entrant.fixed_table:
            replan(stage, change)
        if entrant.stand_in:
            Entrant.objects.filter(pk=entrant.pk).update(status=Entrant.Status.WITHDRAWN)
        set_cuts(stage)
        text = _("Took back the late entry of %(name)s") % {"name": entrant}
        change.record("entrant.late_undone", text, event=event)


def _check_may_join(stage: Stage, entrant: Entrant) -> None:
    entrant.refresh_from_db(fields=["status", "partner"])
    if stage.kind == Stage.Kind.KNOCKOUT or (stage_before(stage) and not entrant.stand_in):
        raise Refusal(_("It is too late to join: %(stage)s has been drawn.") % {"stage": stage})
    if entrant.status != Entrant.Status.CONFIRMED:
        raise Refusal(_("%(name)s is not a confirmed entrant.") % {"name": entrant}, field="entrant")
    if stage.event.is_doubles and entrant.partner is None and not entrant.stand_in:
        raise Refusal(_("%(name)s needs a partner first.") % {"name": entrant}, field="entrant")
    if Seat.objects.filter(pool__stage=stage, entrant=entrant).exists():
        raise Refusal(_("%(name)s already has a seat.") % {"name": entrant}, field="entrant")


def _pool_to_join(stage: Stage, chosen: Pool | None) -> Pool:
    """The smallest with a bye, or else the smallest."""
    pools = Pool.objects.filter(pk__in=drawn_pools(stage)).annotate(
        size=Count("seats", filter=Q(seats__left=False))
    )
    candidates = pools.filter(pk=chosen.pk) if chosen else pools
    pool = min(candidates, key=lambda each: (each.size % 2 == 0, each.size, each.position), default=None)
    if pool is None:
        raise Refusal(_("Choose a pool of %(stage)s.") % {"stage": stage}, field="pool")
    return pool


def _join_rotation(stage: Stage, entrant: Entrant, from_game: int, actor: Actor) -> None:
    empty = SeatPlan.of(stage).empty_seats
    if not empty:
        raise Refusal(_("No seat is empty. Until the first score is in, the no-shows page can open a table."))
    take_empty_seat(stage, entrant, empty[0], from_game, actor)


def _leave_rotation(stage: Stage, entrant: Entrant, actor: Actor) -> None:
    last = stage.seat_repairs.last()
    if last is None or any(seat["number"] == entrant.number for seat in last.seats_before):
        raise Refusal(_("The seats have changed again since they joined. Undo that first, or withdraw them."))
    undo_repair(stage, actor)


def _seat(pool: Pool, entrant: Entrant, from_game: int) -> None:
    position = pool.seats.aggregate(last=Max("position", default=0))["last"] + 1
    Seat.objects.create(pool=pool, entrant=entrant, position=position, games_missed=from_game - 1)
    # One more entrant may need one more table, if the event has one to spare.
    taken = {table for each in drawn_pools(pool.stage) for table in each.tables}
    # A table outside every pool's row may be standing in for a broken one.
    taken.update(Game.objects.filter(pool__stage=pool.stage).values_list("table", flat=True))
    spare = [table for table in pool.stage.event.tables if table not in taken]
    if spare and len(pool.tables) < pool.seats.count() // 2:
        pool.tables = [*pool.tables, spare[0]]
        pool.save(update_fields=["tables"])


def _join_pool(pool: Pool, entrant: Entrant, from_game: int) -> None:
    begun = last_game_begun(pool.games.all())
    last = Game.objects.filter(pool=pool).last_number() or 1
    if from_game > last:
        message = _("The last game is game %(last)d, so it is too late to join.")
        raise Refusal(message % {"last": last}, field="from_game")
    if from_game < begun:
        raise Refusal(_("Play has reached game %(number)d.") % {"number": begun}, field="from_game")
    _seat(pool, entrant, from_game)
    if from_game == 1 and pool.seats.count() % 2 and not _scored(pool):
        # Nothing has been played, so there is still time for everyone to meet everyone.
        schedule_pool(pool)
    else:
        _fit_in(pool, entrant, from_game)


def _join_swiss(pool: Pool, entrant: Entrant, from_game: int | None) -> int:
    """Take the bye of the game being played, if it has one. Otherwise wait for the next to be paired."""
    number = games_paired(pool)
    current = Game.objects.filter(pool=pool, number=number)
    unfinished = current.without_byes().exclude(result__finished=True).exists()
    if unfinished and any(game.is_bye for game in current) and (from_game or number) <= number:
        _seat(pool, entrant, number)
        _fit_in(pool, entrant, number)
        return number
    if number >= (pool.stage.games or 0):
        raise Refusal(_("The last game has been paired, so it is too late to join."))
    _seat(pool, entrant, number + 1)
    return number + 1


def _fit_in(pool: Pool, entrant: Entrant, from_game: int) -> None:
    planned, scored = planned_games(pool), _scored(pool)
    movable = [meeting_of(each) for each in planned if game_identity(each) not in scored]
    gone = set(pool.seats.filter(left=True, last_game__lt=from_game).values_list("entrant_id", flat=True))
    meetings = fit_in(movable, entrant.pk, from_game=from_game, gone=gone, times=_times(pool))
    _store(
        pool, [*(meeting_of(each) for each in planned if game_identity(each) in scored), *meetings], from_game
    )


def _leave_pool(seat: Seat) -> None:
    pool = seat.pool
    seat.delete()
    if pool.stage.kind == Stage.Kind.POOLS and not _scored(pool) and not seat.games_missed:
        schedule_pool(pool)
    else:
        planned = [meeting_of(each) for each in planned_games(pool)]
        _store(pool, take_out(planned, seat.entrant_id, times=_times(pool)), seat.games_missed + 1)


def _times(pool: Pool) -> int:
    return 2 if pool.stage.kind == Stage.Kind.POOLS and plan_of(pool.stage).twice else 1


def _scored(pool: Pool) -> set[GameIdentity]:
    return {game_identity(game) for game in Game.objects.filter(pool=pool, result__isnull=False)}


def _store(pool: Pool, meetings: list[PoolGame], from_game: int) -> None:
    # A new game starts at the last table, and `arrange_games` moves it on if that is taken.
    last_table = pool.tables[-1] if pool.tables else None
    placed = [replace(each, table=each.table or last_table) if each.second else each for each in meetings]
    arrange_games(pool, map(pairing_of, placed), from_game=from_game)
