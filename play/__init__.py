"""The day: what was decided, the games that follow from it, and how it all ended."""
