"""What goes on each printout."""
