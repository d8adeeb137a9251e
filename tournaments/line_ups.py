"""Finding, loading and naming the entrants of games, whether a side is one of them or two."""

from collections.abc import Iterable, Mapping

from django.db.models import Q

from tournaments.models import Entrant, Game

#: The fields of a game that hold an entrant.
PLACES = ("side_a", "side_b", "partner_a", "partner_b")


def played_by(entrants: Iterable[Entrant | int]) -> Q:
    """Selects the games that any of them is in."""
    wanted = list(entrants)
    return Q(*((f"{place}__in", wanted) for place in PLACES), _connector=Q.OR)


def load_line_ups(game: Game, entrants: Mapping[int, Entrant]) -> None:
    """Give a game its entrants without a query. Any who are not among `entrants` load themselves."""
    for place in PLACES:
        if entrant := entrants.get(getattr(game, f"{place}_id")):
            setattr(game, place, entrant)


def side_names(game: Game) -> tuple[str, str]:
    """With their numbers. Not for public pages."""
    first, second = (" / ".join(map(str, side)) for side in game.line_ups)
    return first, second
