"""The rules of scoring, free of Django."""
