"""The thin ASGI layer before Django: request bodies, shared answers and streams. See docs/architecture.md."""
