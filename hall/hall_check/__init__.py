"""The check of the hall: whether a laptop is ready to serve a tournament."""
