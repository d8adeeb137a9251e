"""A game as one of its two sides sees it: a line of their card, on a phone, at the desk or on paper."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from scoring.engine.scores import Score
from scoring.models import Report, Result
from scoring.services.games import Status, result_of, status_of, title_of
from tournaments.models import Entrant, Game, Side, Stage


@dataclass(frozen=True)
class GameSide:
    """Every score here has `entrant` first."""

    game: Game
    entrant: Entrant

    @property
    def side(self) -> Side:
        return Side.A if self.game.side_a_id == self.entrant.pk else Side.B

    @cached_property
    def opponent(self) -> Entrant | None:
        return self.game.side_b if self.side == Side.A else self.game.side_a

    @property
    def stage(self) -> Stage:
        return self.game.pool.stage

    @property
    def title(self) -> str:
        return title_of(self.game)

    @property
    def moves(self) -> str:
        """Which card they hold. Only a rotation has colours."""
        if self.stage.kind != Stage.Kind.ROTATION:
            return ""
        return "up" if self.side == Side.A else "down"

    @property
    def shoots_first(self) -> bool:
        return self.game.first_shot == self.side

    @property
    def disputed(self) -> bool:
        return status_of(self.game) == Status.DISPUTED

    def score_in(self, source: Report | Result | None) -> Score | None:
        score = source.score if source else None
        return score.flipped() if score and self.side == Side.B else score

    @cached_property
    def score(self) -> Score | None:
        """The result, or the rounds so far of a game in play."""
        return self.score_in(result_of(self.game))

    @property
    def result(self) -> Score | None:
        return self.score if self.score and self.score.finished else None

    @property
    def outcome(self) -> str:
        """`won`, `drawn` or `lost`. Empty until the game is over."""
        return {0: "won", None: "drawn", 1: "lost"}[self.result.winner] if self.result else ""

    @property
    def points(self) -> int | None:
        return self.score.points[0] if self.score else None

    @property
    def points_against(self) -> int | None:
        return self.score.points[1] if self.score else None

    @property
    def twenties(self) -> int | None:
        return self.score.twenties[0] if self.score else None


@dataclass(frozen=True)
class ReportedSide(GameSide):
    """One side of a game from `with_status`, with its reports from `reports_by_game`."""

    reports: list[Report]


def sides_of(game: Game) -> list[GameSide]:
    """Side A first. A bye has only one."""
    return [GameSide(game, entrant) for entrant in (game.side_a, game.side_b) if entrant]


def sides_by_entrant(games: Iterable[Game]) -> defaultdict[int, list[GameSide]]:
    """Each entrant's lines by their id, in the order of `games`."""
    lines: defaultdict[int, list[GameSide]] = defaultdict(list)
    for game in games:
        for line in sides_of(game):
            lines[line.entrant.pk].append(line)
    return lines
