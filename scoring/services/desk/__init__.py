"""The desk, where paper cards are keyed: reading a card, checking what was typed, and saving it."""
