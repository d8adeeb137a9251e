"""Pairing a Swiss stage, one game at a time."""

from collections import defaultdict
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from play.schedules.in_play import check_in_play
from play.schedules.pools import pairing_of
from play.schedules.timetable import arrange_games
from scoring.services.standings import PoolStandings, stage_standings
from seeding.pairing.round_robin import PoolGame, table_and_wave
from seeding.pairing.swiss import SwissEntrant, SwissError, SwissGame, first_game, next_game
from tournaments.errors import Refusal
from tournaments.models import Game, Pool, Side, Stage
from tournaments.services.transactions import Actor, changing


def pair_next_game(stage: Stage, actor: Actor, *, number: int | None = None, anyway: bool = False) -> int:
    """Pair the next game, or the first, and return its number.

    Give the `number` that is expected, so that a second click pairs nothing. `anyway` goes ahead although
    results are missing or disputed.
    """
    inputs = _inputs(stage, number, anyway)
    number, field = inputs
    paired = _pair(stage, number, field)
    with changing(stage.event.tournament, actor) as change:
        if _inputs(stage, number, anyway) != inputs:
            raise Refusal(_("A result changed while the game was being paired. Pair it again."))
        pool = swiss_pool(stage)
        meetings = _meetings(_as_played(paired, pool, number), number, pool.tables)
        arrange_games(pool, map(pairing_of, meetings), from_game=number)
        text = _("Paired game %(number)d of %(stage)s") % {"number": number, "stage": stage}
        change.record("swiss.paired", text, event=stage.event)
    return number


def unpair_last_game(stage: Stage, actor: Actor, *, number: int) -> None:
    """Take back the pairings of the latest game. A pair that is made again gets its score back."""
    with changing(stage.event.tournament, actor) as change:
        check_in_play(stage)
        pool = swiss_pool(stage)
        if number == 0 or number != games_paired(pool):
            raise Refusal(_("Game %(number)d is not the latest game to be paired.") % {"number": number})
        arrange_games(pool, [], from_game=number)
        # A latecomer who missed this game will be in it when it is paired again.
        pool.seats.filter(games_missed__gte=number).update(games_missed=number - 1)
        text = _("Took back the pairings of game %(number)d of %(stage)s")
        change.record("swiss.unpaired", text % {"number": number, "stage": stage}, event=stage.event)


def swiss_pool(stage: Stage) -> Pool:
    pool = stage.pools.filter(stage__kind=Stage.Kind.SWISS, seats__isnull=False).first()
    if pool is None:
        raise Refusal(_("%(stage)s is not a Swiss stage that has been drawn.") % {"stage": stage})
    return pool


def games_paired(pool: Pool) -> int:
    return Game.objects.filter(pool=pool).last_number()


def _inputs(stage: Stage, expected: int | None, anyway: bool) -> tuple[int, list[SwissEntrant]]:
    check_in_play(stage)
    pool = swiss_pool(stage)
    number = games_paired(pool) + 1
    if expected not in (None, number):
        raise Refusal(_("Game %(number)d is not the next game to be paired.") % {"number": expected})
    if number > (stage.games or 0):
        raise Refusal(_("All the games of %(stage)s have been paired.") % {"stage": stage})
    table = stage_standings(stage).pools[0]
    if table.unsettled and not anyway:
        message = ngettext(
            "%(count)d result is still missing or disputed.",
            "%(count)d results are still missing or disputed.",
            len(table.unsettled),
        )
        raise Refusal(message % {"count": len(table.unsettled)})
    return number, _field(pool, table)


def _field(pool: Pool, table: PoolStandings) -> list[SwissEntrant]:
    """In the order of the standings, and those who are level in the order of their seats."""
    games: dict[int, list[Game]] = defaultdict(list)
    for game in Game.objects.filter(pool=pool):
        for entrant in game.entrant_ids:
            games[entrant].append(game)
    positions = dict(pool.seats.values_list("entrant_id", "position"))
    present = [row for row in table.rows if not row.left]
    present.sort(key=lambda row: (-row.points, row.rank or len(positions), positions[row.id]))
    return [_swiss_entrant(row.id, row.points, games[row.id]) for row in present]


def _swiss_entrant(entrant: int, points: int, games: list[Game]) -> SwissEntrant:
    met = [game for game in games if not game.is_bye]
    return SwissEntrant(
        entrant,
        points,
        opponents=frozenset(other for game in met for other in game.entrant_ids) - {entrant},
        had_bye=len(met) < len(games),
        first_shots=tuple((game.side_a_id == entrant) == (game.first_shot == Side.A) for game in met),
    )


def _pair(stage: Stage, number: int, field: list[SwissEntrant]) -> SwissGame:
    try:
        if number == 1:
            return first_game([each.id for each in field])
        return next_game(field, games_after=(stage.games or number) - number, seed=stage.seed or 0)
    except SwissError as error:
        raise Refusal(str(error)) from error


def _as_played(paired: SwissGame, pool: Pool, number: int) -> SwissGame:
    """A pair that has a score for this game keeps its sides, or it would be a new game without one."""
    scored = Game.with_retired.filter(pool=pool, match=None, number=number, result__isnull=False)
    turned = set(scored.values_list("side_b", "side_a"))
    return replace(paired, pairs=tuple(pair[::-1] if pair in turned else pair for pair in paired.pairs))


def _meetings(paired: SwissGame, number: int, tables: list[int]) -> list[PoolGame]:
    meetings = [
        PoolGame(number, first, second, *table_and_wave(index, tables))
        for index, (first, second) in enumerate(paired.pairs)
    ]
    return meetings if paired.bye is None else [*meetings, PoolGame(number, paired.bye)]
