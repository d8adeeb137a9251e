"""Who meets whom, and at which table, in a stage that has been drawn."""
