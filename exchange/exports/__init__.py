"""An event as the files that people and other programs read."""
