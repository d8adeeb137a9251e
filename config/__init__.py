"""Settings, routes and the entry points."""
