"""What outlasts an event: seasons."""
