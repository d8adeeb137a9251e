"""Seating a rotation, and reseating it round its no-shows."""
