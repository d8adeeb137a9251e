"""Exports, archives and snapshots."""
