"""A game as one of its two sides sees it: a line of their card, on a phone, at the desk or on paper."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from scoring.engine.scores import Score
from scoring.models import Report, Result
from scoring.services.games import Status, result_of, rule_of, status_of, title_of
from tournaments.models import Entrant, Game, Side, Stage


@dataclass(frozen=True)
class GameSide:
    """Every score here has `entrant` first."""

    game: Game
    entrant: Entrant

    @cached_property
    def side(self) -> Side:
        return Side.A if self.entrant.pk in self.game.line_up_ids[0] else Side.B

    @property
    def line_up(self) -> tuple[Entrant, ...]:
        return self.game.line_ups[self.side == Side.B]

    @property
    def partner(self) -> Entrant | None:
        """For this game only. A doubles team is one entrant, and has none."""
        return next((each for each in self.line_up if each != self.entrant), None)

    @cached_property
    def opponents(self) -> tuple[Entrant, ...]:
        """Empty for a bye."""
        return self.game.line_ups[self.side == Side.A]

    @property
    def opponent(self) -> Entrant | None:
        """The first of them, for where a side is always one entrant."""
        return next(iter(self.opponents), None)

    @property
    def stage(self) -> Stage:
        return self.game.pool.stage

    @property
    def title(self) -> str:
        return title_of(self.game)

    @property
    def rule(self) -> str:
        return rule_of(self.game)

    @property
    def moves(self) -> str:
        """Which card they hold. Only a rotation has colours."""
        if not self.stage.has_colours:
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
        if not self.result:
            return ""
        # When both sides forfeit, neither has earned a draw.
        return {0: "won", None: "lost" if self.result.forfeit else "drawn", 1: "lost"}[self.result.winner]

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
    """One for each entrant, side A's first."""
    return [GameSide(game, entrant) for side in game.line_ups for entrant in side]


def sides_by_entrant(games: Iterable[Game]) -> defaultdict[int, list[GameSide]]:
    """Each entrant's lines by their id, in the order of `games`."""
    lines: defaultdict[int, list[GameSide]] = defaultdict(list)
    for game in games:
        for line in sides_of(game):
            lines[line.entrant.pk].append(line)
    return lines
