"""What a test runs in: a browser, the ASGI front, real processes, PostgreSQL and Redis."""
