"""Transcribed scorecards in Crokinole Reference's "Matches" layout. Nothing here imports Django."""

from scoring.cards.pools import CardFile, CardGame, CardPool, read_cards

__all__ = ["CardFile", "CardGame", "CardPool", "read_cards"]
