"""From the games that a scheduler plans to the games that are played.

Rotations, pools and Swiss all store their pairings through `arrange_games`, which makes room for those
who have left, those who stay at one table, and closed tables.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import astuple, replace
from typing import Any

from django.utils.translation import gettext as _

from play.layout.booking import Booking, Place, rebook, substitutes
from play.schedules.in_play import drawn_pools
from scoring.engine.scores import Score
from scoring.services.rulings import clear_result, record_forfeit
from seeding.models import Timetable
from tournaments.models import Entrant, Event, Game, Pool, Seat, Stage
from tournaments.services.schedule import GameIdentity, Pairing, game_identity, set_schedule
from tournaments.services.transactions import Actor, Change

#: Who is said to have recorded the forfeits of someone who left. An undo finds them by this name.
POLICY = Actor("Withdrawal policy")


def arrange_games(pool: Pool, pairings: Iterable[Pairing], *, from_game: int = 1) -> None:
    """Make `pairings` the plan of a pool from game `from_game` on. Call this inside `changing`.

    Give the plain pairings, as if nobody had left and every one of `pool.tables` were open.
    """
    planned = [each for each in planned_games(pool) if each.number < from_game] if from_game > 1 else []
    planned += [each for each in pairings if each.number >= from_game]
    Timetable.objects.update_or_create(pool=pool, defaults={"pairings": [astuple(each) for each in planned]})
    stage = Stage.objects.select_related("event__tournament").get(pk=pool.stage_id)
    due = [each for each in planned if each.number >= from_game and not _called_off(stage, each)]
    # Retired games are included, since a game that comes back brings its result with it.
    scored = Game.with_retired.filter(pool=pool, result__isnull=False).select_related("result")
    settled = {game_identity(game): game for game in scored}
    finished = {key for key, game in settled.items() if game.result.finished}
    unpaired = stage.kind == Stage.Kind.SWISS and all(each.number < (stage.games or 0) for each in planned)
    last_games = _leavers(pool, due, finished, to_pair=stage.games if unpaired else None)
    forfeits = stage.withdrawals == Stage.Withdrawals.FORFEIT and stage.is_public
    playable = _without_leavers(due, last_games, finished, forfeits=forfeits)
    set_schedule(pool, _at_open_tables(stage, pool, playable, settled), from_game=from_game)
    if forfeits and _take_back_forfeits(pool, last_games):
        # Those games now need a table.
        rearrange(pool)
    elif forfeits:
        _forfeit_for_leavers(pool, from_game)


def rearrange(pool: Pool, *, from_game: int = 1) -> None:
    """Work a pool's games out again from its plan, after a change to its people or its tables."""
    arrange_games(pool, planned_games(pool), from_game=from_game)


def follow_clearing(game: Game, change: Change, after: Score | None, **rest: Any) -> None:
    """Receives `result_changed`. A game that is to be played again may have lost its table meanwhile."""
    in_play = game.match_id is None and game.pool.stage.status == Stage.Status.PUBLISHED
    if after is None and in_play and change.actor != POLICY:
        places = Game.objects.filter(pool=game.pool).values_list("pk", "table", "wave")
        before = set(places.all())
        rearrange(game.pool, from_game=game.number)
        if set(places.all()) != before:
            # The clearing itself reaches only the pages of its two sides.
            text = _("Rearranged the games of %(stage)s round a cleared result") % {"stage": game.pool.stage}
            change.record("games.rearranged", text, event=game.pool.stage.event)


def planned_games(pool: Pool) -> list[Pairing]:
    timetable = Timetable.objects.filter(pool=pool).first()
    if timetable:
        return [Pairing(*fields) for fields in timetable.pairings]
    # Games that came in with an import have no other plan than themselves.
    return [
        Pairing(game.number, game.side_a_id, game.side_b_id, game.table, game.wave, game.first_shot)
        for game in Game.objects.filter(pool=pool)
    ]


def _called_off(stage: Stage, pairing: Pairing) -> bool:
    return stage.finished_early and pairing.number > (stage.games or 0)


def _leavers(
    pool: Pool, due: list[Pairing], finished: set[GameIdentity], *, to_pair: int | None
) -> dict[int, int]:
    """The last game of each who has left.

    Someone who went home with nothing more to play keeps their rank, until a change gives them another game.
    `to_pair` is the last game of a Swiss stage, while that has yet to be paired.
    """
    seats = Seat.objects.filter(pool=pool)
    last_games = dict(seats.filter(left=True).values_list("entrant_id", "last_game"))
    at_home = seats.filter(left=False).exclude(entrant__status=Entrant.Status.CONFIRMED)
    for entrant, last_game in at_home.values_list("entrant_id", "last_game"):
        later = (each for each in due if each.number > last_game and game_identity(each) not in finished)
        meetings = ({each.side_a_id, each.side_b_id} for each in later)
        has_game = any(entrant in sides and sides.isdisjoint({None, *last_games}) for sides in meetings)
        if has_game or last_game < (to_pair or 0):
            seats.filter(entrant=entrant).update(left=True)
            last_games[entrant] = last_game
    return last_games


def _without_leavers(
    due: list[Pairing], last_games: dict[int, int], finished: set[GameIdentity], *, forfeits: bool
) -> list[Pairing]:
    playable = []
    for pairing in due:
        gone = {entrant for entrant, last_game in last_games.items() if pairing.number > last_game}
        sides = [pairing.side_a_id, pairing.side_b_id]
        side_a, side_b = (None if side in gone else side for side in sides)
        if [side_a, side_b] == sides or game_identity(pairing) in finished:
            playable.append(pairing)
        elif (side_a or side_b) and forfeits:
            playable.append(replace(pairing, table=None, wave=1))
        elif side_a or side_b:
            playable.append(replace(pairing, side_a_id=side_a, side_b_id=side_b, first_shot=""))
    return playable


def _take_back_forfeits(pool: Pool, gone: Collection[int]) -> bool:
    """Clear the policy's forfeits of anyone who is back, even if the game was called off when they came."""
    forfeited = Game.objects.filter(pool=pool, result__report__actor=POLICY.name).select_related("result")
    stale = [game for game in forfeited if set(game.entrant_ids) - {game.result.winner_id, *gone}]
    for game in stale:
        clear_result(game, POLICY, reason=_("The withdrawal was undone."))
    return bool(stale)


def _forfeit_for_leavers(pool: Pool, from_game: int) -> None:
    unplayed = (
        Game.objects.without_byes().filter(pool=pool, number__gte=from_game).exclude(result__finished=True)
    )
    for seat in pool.seats.filter(left=True).select_related("entrant"):
        for game in unplayed.of(seat.entrant).filter(number__gt=seat.last_game):
            record_forfeit(game, POLICY, by=[seat.entrant])


def _at_open_tables(
    stage: Stage, pool: Pool, pairings: list[Pairing], settled: dict[GameIdentity, Game]
) -> list[Pairing]:
    fixed, stand_for = _fixed_tables(stage, pool), _substitutes(stage)
    tables = _usable(stage.event, pool, stand_for)
    busy = _booked_by_sharers(stage, pool, tables, stand_for)
    by_number: dict[int, list[Pairing]] = defaultdict(list)
    for pairing in pairings:
        if game := settled.get(game_identity(pairing)):
            pairing = replace(pairing, table=game.table, wave=game.wave)
        elif pairing.table is not None:
            pairing = replace(pairing, table=stand_for.get(pairing.table, pairing.table))
        by_number[pairing.number].append(pairing)
    return [
        each
        for number, together in by_number.items()
        for each in _rebooked(together, tables, fixed, settled, busy[number])
    ]


def _booked_by_sharers(
    stage: Stage, pool: Pool, tables: list[int], stand_for: dict[int, int]
) -> dict[int, set[Place]]:
    """By game, the places held by the other pools that have to use one of `tables` too."""
    others = drawn_pools(stage).exclude(pk=pool.pk)
    sharers = [each for each in others if set(tables) & set(_usable(stage.event, each, stand_for))]
    busy: dict[int, set[Place]] = defaultdict(set)
    for game in Game.objects.without_byes().filter(pool__in=sharers):
        if game.table:
            busy[game.number].add((game.table, game.wave))
    return busy


def _rebooked(
    together: list[Pairing],
    tables: list[int],
    fixed: dict[int, int],
    settled: dict[GameIdentity, Game],
    busy: set[Place],
) -> list[Pairing]:
    bookings = {
        each: Booking(
            (each.side_a_id, each.side_b_id), (each.table, each.wave), game_identity(each) in settled
        )
        for each in together
        if each.side_a_id and each.side_b_id and each.table
    }
    places = dict(zip(bookings, rebook(list(bookings.values()), tables, fixed, busy), strict=True))
    # Whoever has a bye waits at its table, unless that is closed or wanted, or they stay at their own.
    idle = set(tables) - {table for table, _wave in places.values()}
    rebooked = []
    for each in together:
        if each in places:
            rebooked.append(replace(each, table=places[each][0], wave=places[each][1]))
        else:
            waits = each.table in idle and not fixed.keys() & {each.side_a_id, each.side_b_id}
            rebooked.append(each if waits else replace(each, table=None))
    return rebooked


def _usable(event: Event, pool: Pool, stand_for: dict[int, int]) -> list[int]:
    """A pool whose only board is broken has to share another."""
    tables = [stand_for.get(table, table) for table in pool.tables]
    return [table for table in tables if table not in event.closed_tables] or event.tables[:1]


def _fixed_tables(stage: Stage, pool: Pool) -> dict[int, int]:
    seats = Seat.objects.filter(pool=pool, left=False, entrant__fixed_table__in=stage.event.tables)
    return {
        entrant: table for entrant, table in seats.values_list("entrant", "entrant__fixed_table") if table
    }


def _substitutes(stage: Stage) -> dict[int, int]:
    pools = list(drawn_pools(stage))
    needs = [set(_fixed_tables(stage, pool).values()) for pool in pools]
    return substitutes([pool.tables for pool in pools], needs, stage.event.tables)
