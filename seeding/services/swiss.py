"""Pairing a Swiss stage, one game at a time."""

from collections import defaultdict

from django.db.models import Max
from django.utils.translation import gettext as _

from seeding.engine.round_robin import Meeting, table_and_wave
from seeding.engine.swiss import Contender, SwissError, SwissGame, first_game, next_game
from seeding.services.pools import pairing_of
from seeding.services.timetable import arrange_games
from tournaments.errors import Refusal
from tournaments.models import Game, Pool, Side, Stage
from tournaments.services.changes import Actor, changing


def pair_next_game(stage: Stage, actor: Actor) -> int:
    """Pair the next game, or the first, and return its number."""
    pool = swiss_pool(stage)
    number, contenders = games_paired(pool) + 1, _contenders(pool)
    if number > (stage.games or 0):
        raise Refusal(_("All the games of %(stage)s have been paired.") % {"stage": stage})
    paired = _pair(stage, number, contenders)
    with changing(stage.event.tournament, actor) as change:
        arrange_games(pool, map(pairing_of, _meetings(paired, number, pool.tables)), from_game=number)
        text = _("Paired game %(number)d of %(stage)s") % {"number": number, "stage": stage}
        change.record("swiss.paired", text, event=stage.event)
    return number


def swiss_pool(stage: Stage) -> Pool:
    pool = stage.pools.filter(stage__kind=Stage.Kind.SWISS, seats__isnull=False).first()
    if pool is None:
        raise Refusal(_("%(stage)s is not a Swiss stage that has been drawn.") % {"stage": stage})
    return pool


def games_paired(pool: Pool) -> int:
    return int(Game.objects.filter(pool=pool).aggregate(last=Max("number", default=0))["last"])


def _contenders(pool: Pool) -> list[Contender]:
    games: dict[int, list[Game]] = defaultdict(list)
    for game in Game.objects.filter(pool=pool):
        for entrant in game.entrant_ids:
            games[entrant].append(game)
    return [_contender(seat.entrant_id, 0, games[seat.entrant_id]) for seat in pool.seats.filter(left=False)]


def _contender(entrant: int, points: int, games: list[Game]) -> Contender:
    met = [game for game in games if not game.is_bye]
    return Contender(
        entrant,
        points,
        opponents=frozenset(other for game in met for other in game.entrant_ids) - {entrant},
        had_bye=len(met) < len(games),
        first_shots=tuple((game.side_a_id == entrant) == (game.first_shot == Side.A) for game in met),
    )


def _pair(stage: Stage, number: int, contenders: list[Contender]) -> SwissGame:
    try:
        if number == 1:
            return first_game([each.id for each in contenders])
        return next_game(contenders, games_after=(stage.games or number) - number, seed=stage.seed or 0)
    except SwissError as error:
        raise Refusal(str(error)) from error


def _meetings(paired: SwissGame, number: int, tables: list[int]) -> list[Meeting]:
    meetings = [
        Meeting(number, first, second, *table_and_wave(index, tables))
        for index, (first, second) in enumerate(paired.pairs)
    ]
    return meetings if paired.bye is None else [*meetings, Meeting(number, paired.bye)]
