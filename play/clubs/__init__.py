"""Club teams: a stage in which clubmates do not meet, and their scores add up."""
