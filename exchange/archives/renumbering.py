"""Giving the ids inside a row's JSON the values that they have in this installation."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from play.models import Draw
from seeding.models import SeatDraw
from seeding.pairing.draws import DrawnPool

#: From the ids in an archive to those that its rows were given here, by the model's label.
NewIds = Mapping[str, Mapping[Any, Any]]

_ENTRANT = "tournaments.entrant"


def _known(ids: Iterable[int], new_ids: NewIds) -> list[int]:
    """An old draw may name an entrant who has been deleted since."""
    return [new_ids[_ENTRANT][each] for each in ids if each in new_ids[_ENTRANT]]


def seat_draw(row: SeatDraw, new_ids: NewIds) -> None:
    row.apart = [_known(group, new_ids) for group in row.apart]
    row.field = [each | {"entrant": new_ids[_ENTRANT].get(each["entrant"])} for each in row.field]


def draw(row: Draw, new_ids: NewIds) -> None:
    entrants = new_ids[_ENTRANT]
    row.gone, row.qualified = _known(row.gone, new_ids), [_known(pool, new_ids) for pool in row.qualified]
    row.apart = [_known(group, new_ids) for group in row.apart]
    row.pools = [
        replace(
            pool,
            places=tuple(
                replace(each, entrant=entrants[each.entrant])
                for each in pool.places
                if each.entrant in entrants
            ),
            games=tuple(
                game.handed_over(entrants) for game in pool.games if entrants.keys() >= set(game.entrants)
            ),
        ).to_json()
        for pool in map(DrawnPool.from_json, row.pools)
    ]


def games_in(field: str) -> Callable[[Any, NewIds], None]:
    def renumber(row: Any, new_ids: NewIds) -> None:
        games = (new_ids["tournaments.game"].get(UUID(each)) for each in getattr(row, field))
        setattr(row, field, [str(each) for each in games if each])

    return renumber
