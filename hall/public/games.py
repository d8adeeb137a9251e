"""Games as the public sees them, and which one is next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from scoring.services.games import Status, result_of, status_of, title_of, with_status
from scoring.services.sides import GameSide
from tournaments.models import Game, Stage
from tournaments.models.games import GameQuerySet

# Built once, because putting this query together takes longer than running it.
_GAMES = with_status(Game.objects.select_related("match")).order_by()


def games_with_status() -> GameQuerySet:
    """With their results too, in no order. They are of every stage, published or not."""
    return _GAMES.all()


def public_games() -> GameQuerySet:
    """The games of published stages, with their names as well."""
    return _GAMES.with_names().filter(pool__stage__in=Stage.objects.public())


def in_order_of_play(games: Iterable[Game]) -> list[Game]:
    """In a knockout, games are numbered within their match."""
    return sorted(games, key=lambda game: (game.match_id or 0, game.number, game.wave, game.table or inf))


def is_played(game: Game) -> bool:
    return status_of(game) in (Status.FINAL, Status.DISPUTED)


def shows_progress(game: Game) -> bool:
    """Whether play has got as far as this game. A forfeit can be recorded ahead, so it proves nothing."""
    result = result_of(game)
    return is_played(game) and not (result and result.data["forfeit"])


def still_to_come(games: Sequence[Game]) -> Sequence[Game]:
    """Those after the last one played, so that a card that was never keyed holds nobody back."""
    played = [index for index, game in enumerate(games, 1) if shows_progress(game)]
    return [game for game in games[max(played, default=0) :] if not is_played(game)]


@dataclass(frozen=True)
class Fixture:
    """A game with both of its sides."""

    game: Game

    @property
    def stage(self) -> Stage:
        return self.game.pool.stage

    @property
    def title(self) -> str:
        return title_of(self.game)

    @cached_property
    def lines(self) -> list[GameSide]:
        """One for each side."""
        return [GameSide(self.game, side[0]) for side in self.game.line_ups if side]

    @property
    def version(self) -> str:
        """Differs, within an epoch, whenever anything about the game or its sides does."""
        return f"{self.game.pk} {[each.revision for side in self.game.line_ups for each in side]}"
