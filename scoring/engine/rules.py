"""The three rule sets: when a game is over, and what it is worth.

static/js/score-rules.js repeats the part that the score pad needs offline. One table of examples tests both.
"""

from dataclasses import dataclass, replace

from scoring.engine.scores import Pair, Round, Score

TOURNAMENT, CLUB, TRADITIONAL = "tournament", "club", "traditional"
ROUND_RESULTS = ((2, 0), (1, 1), (0, 2))


@dataclass(frozen=True)
class Rules:
    """How one game is played."""

    rule_set: str = TOURNAMENT
    # A side's discs in one round.
    discs: int = 8
    rounds: int = 4
    # The total that ends a race or a traditional game. None for a fixed number of rounds.
    target: int | None = None
    # A knockout game goes to extra rounds while it is level.
    needs_winner: bool = False
    # Once it is level at its end, or a point short of its target, it is won only after an even round.
    wimbledon: bool = False
    # A game that is level after this many rounds goes to a shootout.
    shootout_after: int | None = None
    # The points at which each side stops the game early, since the rest could change nothing.
    enough: Pair | None = None
    # What the opponent of someone who forfeits is given, if less than all of the game's points.
    forfeit_points: int | None = None
    # What each side gets for a round that time did not allow.
    unplayed_round_points: int = 1
    traditional_win_points: int = 2

    @property
    def is_traditional(self) -> bool:
        return self.rule_set == TRADITIONAL

    @property
    def is_timed(self) -> bool:
        """Whether time can run out on it, leaving rounds that were never begun."""
        return not (self.target or self.enough or self.wimbledon)

    @property
    def has_set_length(self) -> bool:
        return self.is_timed and not self.needs_winner

    @property
    def game_points(self) -> int:
        """The most that a side can take from a pool game."""
        if self.is_traditional:
            return self.traditional_win_points
        return self.target + 1 if self.target else 2 * self.rounds

    @property
    def shares_all_points(self) -> bool:
        """Whether a game of the usual length shares out 2 points a round, even if time runs out."""
        return self.has_set_length and self.unplayed_round_points == 1

    @property
    def unplayed_round(self) -> Round:
        return Round((self.unplayed_round_points, self.unplayed_round_points), (0, 0), played=False)

    def flipped(self) -> "Rules":
        """For a score that has side B first."""
        return replace(self, enough=self.enough and (self.enough[1], self.enough[0]))

    def needs_shootout(self, points: Pair, rounds: int) -> bool:
        return points[0] == points[1] and self.shootout_after is not None and rounds >= self.shootout_after

    def waits_for_even_round(self, points: Pair, rounds: int) -> bool:
        in_finish = min(points) >= self.target - 1 if self.target else rounds > self.rounds
        return self.wimbledon and in_finish and rounds % 2 == 1

    def is_over(self, points: Pair, rounds: int) -> bool:
        """Whether no more rounds are played."""
        level = points[0] == points[1]
        if self.needs_shootout(points, rounds):
            return True
        if self.enough and (points[0] >= self.enough[0] or points[1] >= self.enough[1]):
            return True
        if self.waits_for_even_round(points, rounds):
            return False
        if self.target:
            return max(points) >= self.target and not level
        return rounds >= self.rounds and not (level and self.needs_winner)


def discs_a_side(rule_set: str, division: str, *, doubles: bool) -> int:
    if rule_set == TOURNAMENT:
        singles, pair = {"cues": (6, 10), "youth": (6, 12)}.get(division, (8, 12))
        return pair if doubles else singles
    return (6 if rule_set == TRADITIONAL else 8) * (2 if doubles else 1)


def standing_points(score: Score, rules: Rules) -> Pair:
    """What a score adds to the standings. A traditional game gives points only to its winner."""
    if not rules.is_traditional:
        return score.points
    return rules.game_points * (score.winner == 0), rules.game_points * (score.winner == 1)


def forfeit_score(rules: Rules, *, by_a: bool, by_b: bool) -> Score:
    win = rules.target or 2 * rules.rounds
    if rules.forfeit_points and rules.has_set_length:
        win = min(win, rules.forfeit_points)
    return Score((0 if by_a else win, 0 if by_b else win), (0, 0), forfeit=True)
