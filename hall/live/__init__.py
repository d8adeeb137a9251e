"""How pages stay current: revisions, shared answers and news of changes. See docs/architecture.md."""
