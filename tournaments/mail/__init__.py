"""Email: a queue in the database, and its delivery."""
