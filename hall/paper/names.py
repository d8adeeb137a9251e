"""Who is on a stage's sheets, and how the wall names them."""

from collections import Counter
from collections.abc import Iterable

from tournaments.models import Entrant, Seat, Stage
from tournaments.names import fold


def by_name(entrant: Entrant) -> tuple[str, int]:
    return fold(entrant.name), entrant.number


def by_public_name(entrant: Entrant) -> tuple[str, int]:
    """A hidden name must not show through its place in the alphabet."""
    return fold(entrant.public_name), entrant.number


def seats_in(stage: Stage) -> list[Seat]:
    """The seats of those who have not left, by name."""
    seats = Seat.objects.filter(pool__stage=stage, left=False)
    loaded = seats.select_related("pool", "entrant__player", "entrant__partner")
    return sorted(loaded, key=lambda seat: by_name(seat.entrant))


def towns_of_namesakes(entrants: Iterable[Entrant]) -> dict[int, str]:
    """By entrant's id. Nobody else's town goes on the wall."""
    shown = [entrant for entrant in entrants if not entrant.hidden]
    sharing = Counter(fold(entrant.name) for entrant in shown)
    return {entrant.pk: entrant.player.town for entrant in shown if sharing[fold(entrant.name)] > 1}
