"""From one stage to the next, and what a later correction does to that."""
