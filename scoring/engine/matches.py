"""Playing a match by its rule: how each game ends, how many there are, and who has won.

static/js/match-rules.js repeats this for a pad with no network. One table of examples tests both.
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
    for number in range(1, len(winners) + 1):
        lead = _lead(winners[:number])
        if abs(lead) > max(rule.best_of - number, 0):
            return Progress(number, int(lead < 0))
    played = len(winners)
    if rule.quinte:
        # How the third game ends depends on both before it, so it is not listed any sooner.
        return Progress(min(max(played + 1, 2), most_games(rule)))
    # Even if the leader wins every game from here, this many are played.
    return Progress(min(rule.best_of // 2 + 1 + min(map(winners.count, (0, 1))), rule.best_of))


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
            wimbledon=rule.wimbledon and number == rule.best_of,
            shootout_after=rounds if rule.shootout else None,
        )
    if number > QUINTE_GAMES:
        limit = None if rule.wimbledon else QUINTE_EXTRA_ROUNDS
        return replace(usual, target=None, rounds=2, needs_winner=True, wimbledon=True, shootout_after=limit)
    # More than half of the points wins a game. In the last, half is enough for whoever leads the match.
    lead = _lead(earlier) if depends_on_earlier(rule, number) else 0
    enough = QUINTE_ROUNDS + (lead <= 0), QUINTE_ROUNDS + (lead >= 0)
    return replace(usual, target=None, rounds=QUINTE_ROUNDS, needs_winner=False, enough=enough)


def _lead(winners: Winners) -> int:
    return winners.count(0) - winners.count(1)
