"""Players, events, entrants, stages, seats, games, roles and the audit log."""
