"""Who meets whom in a round robin, in Swiss and in a bracket."""
