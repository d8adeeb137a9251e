"""The rules of seating and pairing, free of Django."""
