"""Transcribed scorecards in Crokinole Reference's "Matches" layout. Nothing here imports Django."""

from scoring.cards.pools import CardFile, CardGame, CardPool, read_cards
from scoring.cards.rows import CardEvent

__all__ = ["CardEvent", "CardFile", "CardGame", "CardPool", "read_cards"]
