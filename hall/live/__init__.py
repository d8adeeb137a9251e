"""How pages stay current: revisions, shared answers and news of changes. See docs/live.md."""
