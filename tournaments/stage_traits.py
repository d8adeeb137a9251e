"""What sets one kind of stage apart from another, for code that only shows or scores its games."""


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
