"""The groups into which an organiser sorts an event's entrants."""

from collections.abc import Callable

from tournaments.models import Entrant


def belongs_to(group: str) -> Callable[[Entrant], bool]:
    """`group` is a status, "alone", "unpaid", or empty for everyone."""
    match group:
        case "alone":
            return lambda entrant: entrant.needs_partner
        case "unpaid":
            return lambda entrant: entrant.status == Entrant.Status.CONFIRMED and not entrant.paid
        case _:
            return lambda entrant: group in ("", entrant.status)
