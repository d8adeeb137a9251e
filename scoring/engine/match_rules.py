"""How a knockout match is won, as a format says it. `scoring.engine.matches` plays one out."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

from tournaments.messages import Message, MessageType

USUAL_RACE = 9
LONGEST_RACE = 99
MOST_MATCH_GAMES = 9
MOST_FIXED_ROUNDS = 20
QUINTE_GAMES = 3

_RACE = MessageType("match_rule.race", "race to %(points)s")
_RACES = MessageType("match_rule.races", "best of %(games)s races to %(points)s")
_GAME = MessageType("match_rule.game", "%(count)s round", plural="%(count)s rounds")
_GAMES = MessageType(
    "match_rule.games",
    "best of %(games)s games of %(count)s round",
    plural="best of %(games)s games of %(count)s rounds",
)
_QUINTE = MessageType("match_rule.quinte", "Quinte Convention")
_WIMBLEDON = MessageType("match_rule.wimbledon", "%(rule)s with a Wimbledon finish")
_SHOOTOUT = MessageType("match_rule.shootout", "%(rule)s and a shootout if level")

_ONE_KIND = MessageType(
    "match_rule.one_kind", "a match is a race, a number of rounds or the Quinte Convention. Choose only one."
)
_RACE_LENGTH = MessageType("match_rule.race_length", "a race is to at least 1 point, and at most %(most)s.")
_GAME_LENGTH = MessageType("match_rule.game_length", "a game has from 1 to %(most)s rounds.")
_ODD_GAMES = MessageType(
    "match_rule.odd_games", "a match is the best of an odd number of games, up to %(most)s."
)
_QUINTE_LENGTH = MessageType("match_rule.quinte_length", "the Quinte Convention is played over three games.")
_SHOOTOUT_KIND = MessageType(
    "match_rule.shootout_kind", "a shootout can be chosen only for a game of a fixed number of rounds."
)
_TWO_FINISHES = MessageType(
    "match_rule.two_finishes", "a level game has either a shootout or a Wimbledon finish. Choose only one."
)


@dataclass(frozen=True)
class MatchRule:
    """One of `race_to`, `rounds` and `quinte` says what a game is. With none of them, it is a race to 9."""

    race_to: int | None = None
    best_of: int = 1
    # A game of this many rounds. If it is level, extra rounds decide it, or else a `shootout`.
    rounds: int | None = None
    shootout: bool = False
    # Up to three games of four rounds, which may be drawn. A level match goes on in pairs of rounds.
    quinte: bool = False
    # The deciding game, once it is level at its end, is won only after an even number of rounds. In the
    # Quinte Convention, the pairs of rounds then go on for as long as it takes, with no shootout.
    wimbledon: bool = False

    def __post_init__(self) -> None:
        if self.race_to is None and self.rounds is None and not self.quinte:
            object.__setattr__(self, "race_to", USUAL_RACE)
        if self.quinte and self.best_of == 1:
            object.__setattr__(self, "best_of", QUINTE_GAMES)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "MatchRule":
        """Missing keys take their defaults. Ask for its `fault` before it is played."""
        return cls(**{field.name: data[field.name] for field in fields(cls) if field.name in data})

    @property
    def fault(self) -> Message | None:
        """Why it cannot be played, worded to follow the name of its stage and a colon."""
        if (self.race_to is not None) + (self.rounds is not None) + self.quinte > 1:
            return _ONE_KIND()
        if self.race_to is not None and not 1 <= self.race_to <= LONGEST_RACE:
            return _RACE_LENGTH(most=LONGEST_RACE)
        if self.rounds is not None and not 1 <= self.rounds <= MOST_FIXED_ROUNDS:
            return _GAME_LENGTH(most=MOST_FIXED_ROUNDS)
        if self.best_of % 2 == 0 or not 1 <= self.best_of <= MOST_MATCH_GAMES:
            return _ODD_GAMES(most=MOST_MATCH_GAMES)
        if self.quinte and self.best_of != QUINTE_GAMES:
            return _QUINTE_LENGTH()
        if self.shootout and self.rounds is None:
            return _SHOOTOUT_KIND()
        return _TWO_FINISHES() if self.shootout and self.wimbledon else None

    @property
    def description(self) -> Message:
        """A phrase such as "best of 3 races to 5"."""
        several = self.best_of > 1
        if self.quinte:
            rule = _QUINTE()
        elif self.rounds:
            rule = _GAMES(games=self.best_of, count=self.rounds) if several else _GAME(count=self.rounds)
        else:
            rule = _RACES(games=self.best_of, points=self.race_to) if several else _RACE(points=self.race_to)
        if self.shootout:
            return _SHOOTOUT(rule=rule)
        return _WIMBLEDON(rule=rule) if self.wimbledon else rule
