"""A place for everyone, from how far they got."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest

#: Entrants from first to last, with those who are level together.
Order = list[list[int]]


@dataclass(frozen=True)
class StageOrder:
    # One order for each class, A first. Parallel pools are one class.
    classes: Sequence[Order]
    # Each class is the playoff of the same class in the stage before.
    flights: bool = False
    # Those who went out together are told apart by the stage before.
    knockout: bool = False


def final_order(stages: Sequence[StageOrder], last: Collection[int] = ()) -> Order:
    """Whoever went further is placed higher, except that flight B comes after all of pool A."""
    order: Order = []
    for stage, before in zip(stages[::-1], [*stages[-2::-1], StageOrder([])], strict=False):
        classes = stage.classes
        if stage.knockout:
            earlier = [group for each in before.classes for group in each]
            classes = [_split(each, earlier) for each in classes]
        if stage.flights:
            pairs = zip_longest(classes, before.classes)
            classes = [(flight or []) + (pool or []) for flight, pool in pairs]
        order += [group for each in classes for group in each]
    placed = set(last)
    final = []
    for group in order:
        if new := [entrant for entrant in group if entrant not in placed]:
            final.append(new)
            placed.update(new)
    return [*final, list(last)] if last else final


def _split(order: Order, earlier: Order) -> Order:
    index = {entrant: place for place, group in enumerate(earlier) for entrant in group}

    def place(entrant: int) -> int:
        return index.get(entrant, len(earlier))

    return [list(level) for group in order for _, level in groupby(sorted(group, key=place), place)]


def numbered(order: Iterable[Sequence[int]]) -> list[tuple[int, int]]:
    """Each place and entrant. Those who are level share a place: 1, 2, 2, 4."""
    places: list[tuple[int, int]] = []
    for group in order:
        place = len(places) + 1
        places += [(place, entrant) for entrant in group]
    return places
