"""What sets one kind of stage apart from another, for code that only shows or scores its games."""

from typing import Any

#: The usual time limits of a game of four rounds.
SINGLES_MINUTES, DOUBLES_MINUTES = 8, 13


class StageTraits:
    """Shared by a stored stage and a planned one. Ask these, so that a new kind needs no change elsewhere."""

    kind: str

    @property
    def is_bracket(self) -> bool:
        """Its games make up matches, each of which needs a winner. It has flights, and no standings."""
        return self.kind == "knockout"

    @property
    def has_colours(self) -> bool:
        """Each seat is a first table and a card colour, which says which way its holder moves."""
        return self.kind == "rotation"

    @property
    def is_paired_by_game(self) -> bool:
        """A game is paired only when the results of the one before are in."""
        return self.kind == "swiss"

    @property
    def is_round_robin(self) -> bool:
        """Everyone in a pool is due to meet everyone else, so its size decides the number of games."""
        return self.kind == "pools"

    @property
    def changes_partners(self) -> bool:
        """People enter alone, and are paired into sides of two for each game."""
        return self.kind == "partners"

    @property
    def has_length_by_size(self) -> bool:
        """Unless the format says otherwise, a larger pool plays more games."""
        return self.is_round_robin or self.changes_partners

    @property
    def entrants_at_a_table(self) -> int:
        return 4 if self.changes_partners else 2


class TraitsOfFlights(StageTraits):
    """For a stored stage, where one flight may play a round robin while another plays a knockout."""

    plan: Any

    def flight(self, position: int) -> StageTraits:
        """Flight A is at position 1."""
        own = self.plan.get("by_flight", ())
        flight = StageTraits()
        flight.kind = own[position - 1].get("kind", self.kind) if position <= len(own) else self.kind
        return flight

    @property
    def has_club_teams(self) -> bool:
        return bool(self.plan.get("clubs_apart"))

    def _every_flight(self) -> list[StageTraits]:
        return [self.flight(position) for position in range(1, len(self.plan.get("by_flight", ())) + 2)]

    @property
    def is_bracket(self) -> bool:
        """Every flight is a knockout, so the stage has no standings."""
        return all(flight.is_bracket for flight in self._every_flight())

    @property
    def has_brackets(self) -> bool:
        return any(flight.is_bracket for flight in self._every_flight())

    @property
    def is_round_robin(self) -> bool:
        """Its flights that are not knockouts are round robins."""
        return any(flight.is_round_robin for flight in self._every_flight())
