"""How stages and events ended."""
