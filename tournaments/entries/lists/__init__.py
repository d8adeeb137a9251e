"""Importing an entry list: `planning` says what it would do, and `importing` does it or undoes it."""
