"""Playing a match by its rule: how each game ends, how many there are, and who has won.

static/js/match-rules.js repeats this for a pad with no network. A test holds the two to the same answers.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scoring.engine.match_rules import QUINTE_GAMES, MatchRule
from scoring.engine.rules import Rules

#: The winner of each game, from the first: 0 for side A, 1 for side B, and None for a draw.
Winners = Sequence[int | None]

QUINTE_ROUNDS = 4
# A level Quinte match has one more game, of pairs of rounds. After this many rounds comes a shootout.
QUINTE_EXTRA_ROUNDS = 8


@dataclass(frozen=True)
class Progress:
    # How many games have been played, or are sure to be.
    games: int
    winner: int | None = None


def most_games(rule: MatchRule) -> int:
    return rule.best_of + rule.quinte


def progress(rule: MatchRule, winners: Winners) -> Progress:
    """Outside the Quinte Convention a game is drawn only if an earlier format allowed it. It is replayed."""
    needed = rule.best_of // 2 + 1
    for number in range(1, len(winners) + 1):
        wins, lead = _most_wins(winners[:number]), _lead(winners[:number])
        if abs(lead) > max(QUINTE_GAMES - number, 0) if rule.quinte else wins == needed:
            return Progress(number, int(lead < 0))
    # How a Quinte match's third game ends depends on both before it, so it is not listed any sooner.
    # In any other, this many are played even if the leader wins them all.
    to_come = max(2 - len(winners), 1) if rule.quinte else needed - _most_wins(winners)
    return Progress(len(winners) + to_come)


def depends_on_earlier(rule: MatchRule, number: int) -> bool:
    """Whether `game_rules` needs to be told who won the games before this one."""
    return rule.quinte and number == QUINTE_GAMES


def game_rules(usual: Rules, rule: MatchRule, number: int, earlier: Winners = ()) -> Rules:
    """How game `number` is played. A traditional game always goes to its event's target."""
    if usual.is_traditional:
        return usual
    if not rule.quinte:
        rounds = rule.rounds or usual.rounds
        return replace(
            usual,
            target=rule.race_to,
            rounds=rounds,
            needs_winner=True,
            wimbledon=rule.wimbledon and number >= rule.best_of,
            shootout_after=rounds if rule.shootout else None,
        )
    if number > QUINTE_GAMES:
        limit = None if rule.wimbledon else QUINTE_EXTRA_ROUNDS
        return replace(usual, target=None, rounds=2, needs_winner=True, wimbledon=True, shootout_after=limit)
    # More than half of the points wins a game. In the last, half is enough for whoever leads the match.
    lead = _lead(earlier) if depends_on_earlier(rule, number) else 0
    enough = QUINTE_ROUNDS + (lead <= 0), QUINTE_ROUNDS + (lead >= 0)
    return replace(usual, target=None, rounds=QUINTE_ROUNDS, needs_winner=False, enough=enough)


def _most_wins(winners: Winners) -> int:
    return max(winners.count(0), winners.count(1))


def _lead(winners: Winners) -> int:
    return winners.count(0) - winners.count(1)
