"""How a stage's layout differs from the games that are stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from play.layout.inputs import StoredGame
from play.layout.outputs import LaidGame, StageLayout


@dataclass(frozen=True)
class Difference:
    # New, back in the schedule, or under another number.
    added: list[LaidGame]
    # At another table, or in another wave.
    moved: list[LaidGame]
    forfeited: list[LaidGame]
    # No longer lost by a withdrawal.
    reopened: list[LaidGame]
    called_off: list[StoredGame]

    @classmethod
    def between(cls, stored: Sequence[StoredGame], layout: StageLayout) -> "Difference":
        found, kept = cls([], [], [], [], []), set()
        for game in layout.games:
            was, now = game.stored, game.pairing
            kept.add(was and was.id)
            if was is None or was.retired or was.pairing.number != now.number:
                found.added.append(game)
            elif (
                now.table
                and not now.is_bye
                and (was.pairing.table, was.pairing.wave) != (now.table, now.wave)
            ):
                found.moved.append(game)
            if game.forfeited_by != (was.forfeited_by_policy if was else None):
                (found.reopened if game.forfeited_by is None else found.forfeited).append(game)
        found.called_off.extend(
            game for game in stored if not (game.retired or game.id in kept or game.pairing.is_bye)
        )
        return found

    @property
    def numbers(self) -> set[int]:
        """Of the games in which more than the table changes."""
        laid = [*self.added, *self.forfeited, *self.reopened]
        return {game.pairing.number for game in laid} | {game.pairing.number for game in self.called_off}

    @property
    def scores_set_aside(self) -> int:
        return sum(game.has_score for game in self.called_off)
