"""Short names for things that are too long, or too secret, to keep."""

from hashlib import sha256


def digest(text: str) -> str:
    """Also for storing a token. One that is random and long gains nothing from a slow hash."""
    return sha256(text.encode()).hexdigest()


def fingerprint_of(value: object) -> str:
    """Tells whether what is confirmed is what was shown. `value` needs a `repr` that says all of it."""
    return digest(repr(value))[:16]
