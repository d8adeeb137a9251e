"""Storing who plays whom, without ever losing a score."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from django.db.models import QuerySet

from tournaments.models import Game, Match, Pool

#: A game's number and its two sides, which never change.
GameIdentity = tuple[int, int | None, int | None]

_MOVABLE = ("table", "wave", "first_shot", "race_to")


@dataclass(frozen=True)
class Pairing:
    """A game to be stored. The sides are entrants' ids, and a bye has only one."""

    number: int
    side_a_id: int | None
    side_b_id: int | None
    table: int | None = None
    wave: int = 1
    first_shot: str = ""
    race_to: int | None = None


def game_identity(game: Game | Pairing) -> GameIdentity:
    return game.number, game.side_a_id, game.side_b_id


def set_schedule(
    pool: Pool, pairings: Iterable[Pairing], *, from_game: int = 1, match: Match | None = None
) -> None:
    """Make `pairings` the games of a pool (or of one match in it) from game `from_game` on.

    A game with the same number and sides as an earlier one is that game, with its id and its reports,
    even if it had been retired. Other games are retired. Call this inside `changing`.
    """
    games: QuerySet[Game] = Game.with_retired.filter(pool=pool, match=match, number__gte=from_game)
    known = {game_identity(game): game for game in games.order_by("-retired")}
    wanted = {game_identity(pairing): pairing for pairing in pairings if pairing.number >= from_game}

    # Retire first, or an entrant would be in two games for a moment.
    dropped = [game for key, game in known.items() if key not in wanted and not game.retired]
    for game in dropped:
        game.retired = True
    Game.with_retired.bulk_update(dropped, ["retired"], batch_size=500)

    new, altered = [], []
    for key, pairing in wanted.items():
        if key not in known:
            new.append(Game(pool=pool, match=match, **asdict(pairing)))
            continue
        game = known[key]
        if game.retired or any(getattr(game, name) != getattr(pairing, name) for name in _MOVABLE):
            game.retired = False
            for name in _MOVABLE:
                setattr(game, name, getattr(pairing, name))
            altered.append(game)
    Game.with_retired.bulk_update(altered, ["retired", *_MOVABLE], batch_size=200)
    Game.with_retired.bulk_create(new)
