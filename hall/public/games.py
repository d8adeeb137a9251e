"""Games as the public sees them: from either side, and which one is next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf

from django.utils.translation import gettext as _

from scoring.engine.scores import Score
from scoring.services.games import Status, result_of, status_of, with_status
from tournaments.models import Entrant, Game, Side, Stage
from tournaments.models.games import GameQuerySet

# Built once, because putting this query together takes longer than running it.
_PUBLIC_GAMES = with_status(
    Game.objects.with_names().select_related("match").filter(pool__stage__in=Stage.objects.public())
).order_by()


def public_games() -> GameQuerySet:
    """The games of published stages, with their names, results and status, in no order."""
    return _PUBLIC_GAMES.all()


def in_order_of_play(games: Iterable[Game]) -> list[Game]:
    """In a knockout, games are numbered within their match."""
    return sorted(games, key=lambda game: (game.match_id or 0, game.number, game.wave, game.table or inf))


def is_played(game: Game) -> bool:
    return status_of(game) in (Status.FINAL, Status.DISPUTED)


def still_to_come(games: Sequence[Game]) -> Sequence[Game]:
    """Those after the last one played, so that a card that was never keyed holds nobody back."""
    played = [index for index, game in enumerate(games, 1) if is_played(game)]
    return games[max(played, default=0) :]


def title_of(game: Game) -> str:
    if game.match is None:
        return _("Game %(number)d") % {"number": game.number}
    if game.match.best_of == 1:
        return game.match.name
    return _("%(match)s, game %(number)d") % {"match": game.match.name, "number": game.number}


@dataclass(frozen=True)
class GameSide:
    """One side's view of a game: a line of their scorecard."""

    game: Game
    stage: Stage
    side: str

    @property
    def _is_a(self) -> bool:
        return self.side == Side.A

    @property
    def entrant(self) -> Entrant | None:
        return self.game.side_a if self._is_a else self.game.side_b

    @property
    def opponent(self) -> Entrant | None:
        return self.game.side_b if self._is_a else self.game.side_a

    @property
    def title(self) -> str:
        return title_of(self.game)

    @property
    def moves(self) -> str:
        """Which card they hold. Only a rotation has colours."""
        if self.stage.kind != Stage.Kind.ROTATION:
            return ""
        return "up" if self._is_a else "down"

    @property
    def shoots_first(self) -> bool:
        return self.game.first_shot == self.side

    @cached_property
    def _score(self) -> Score | None:
        result = result_of(self.game)
        return result.score if result else None

    @property
    def points(self) -> int | None:
        return self._score.points[not self._is_a] if self._score else None

    @property
    def points_against(self) -> int | None:
        return self._score.points[self._is_a] if self._score else None

    @property
    def outcome(self) -> str:
        """`won`, `drawn` or `lost`. Empty until the game is over."""
        if not (self._score and self._score.finished):
            return ""
        if self._score.winner is None:
            return "drawn"
        return "won" if self._score.winner == (not self._is_a) else "lost"

    @property
    def twenties(self) -> int | None:
        return self._score.twenties[not self._is_a] if self._score else None


@dataclass(frozen=True)
class Fixture:
    """A game with both of its sides."""

    game: Game
    stage: Stage

    @property
    def title(self) -> str:
        return title_of(self.game)

    @cached_property
    def lines(self) -> list[GameSide]:
        """One for each side that is not empty."""
        return [line for side in Side if (line := GameSide(self.game, self.stage, side)).entrant]

    @property
    def version(self) -> str:
        """Differs, within an era, whenever anything about the game or its sides does."""
        return f"{self.game.pk} {[side.revision for side in (self.game.side_a, self.game.side_b) if side]}"

    def seen_by(self, entrant: Entrant) -> GameSide:
        return GameSide(self.game, self.stage, Side.A if self.game.side_a_id == entrant.pk else Side.B)
