"""A past event's cards, imported as a finished event."""
