"""Working out the facts from what an earlier release stored."""
