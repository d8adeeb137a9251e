"""Changes of plan in a stage that is in play."""
