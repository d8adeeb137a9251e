"""Closing the highest tables for no-shows. A repair is never refused."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from seeding.rotation.engine import messages as say
from seeding.rotation.engine.balance.seats import balance_moves
from seeding.rotation.engine.contenders import Contender, Note
from seeding.rotation.engine.draw import DEFAULT_METHOD
from seeding.rotation.engine.draw_notes import apart_notes, skip_notes
from seeding.rotation.engine.patterns import DEFAULT_PATTERN, PATTERNS, TOP_TIERS
from seeding.rotation.engine.rotation import FirstSeat, Rotation, Seating, tables_for


@dataclass(frozen=True)
class Move:
    key: int
    # None for someone who had no seat.
    origin: FirstSeat | None
    destination: FirstSeat


@dataclass(frozen=True)
class Repair:
    # Its `tables` is the new last table, and its `games` are fewer than asked if too few tables remain.
    rotation: Rotation
    seating: dict[FirstSeat, int]
    # Those still to be made, from the highest table down.
    moves: tuple[Move, ...]
    closed_tables: tuple[int, ...]
    notes: tuple[Note, ...]


def _move_notes(moves: Sequence[Move], present: Mapping[int, Contender]) -> list[Note]:
    notes = []
    for each in (present[move.key] for move in moves if move.origin):
        if each.tier in TOP_TIERS:
            notes.append(Note("seed_moves", say.SEED_MOVES(name=each, tier=each.tier), (each.key,)))
        if each.pin:
            notes.append(Note("pin_moves", say.PIN_MOVES(name=each), (each.key,)))
    return notes


def _rotation_notes(before: Rotation, after: Rotation, present: int) -> list[Note]:
    if present < 2:
        return [Note("too_few_entrants", say.TOO_FEW_PRESENT())]
    notes = []
    if after.games < before.games:
        text = say.TOO_FEW_TABLES(possible=after.games, planned=before.games)
        notes.append(Note("too_few_tables", text))
    if before.skip_after and not after.skip_after:
        notes.append(Note("no_skip", say.NO_SKIP()))
    return notes + [note for note in skip_notes(after) if note not in skip_notes(before)]


def _keeping_colours(
    moves: Sequence[Move], present: Mapping[int, Contender], *, balanced: bool
) -> tuple[Move, ...]:
    """A new colour makes a printed card wrong. Two who would trade colours trade seats instead.

    In a balanced repair they must be alike, or the trade would undo the balance.
    """

    def changes_colour(move: Move) -> bool:
        return move.origin is not None and move.origin.moves != move.destination.moves

    def kind(move: Move) -> object:
        each = present[move.key]
        return (each.rating, each.rank, each.tier, each.apart) if balanced else None

    kept = list(moves)
    for first, second in combinations(range(len(kept)), 2):
        one, other = kept[first], kept[second]
        opposite = one.destination.moves != other.destination.moves
        if opposite and changes_colour(one) and changes_colour(other) and kind(one) == kind(other):
            kept[first] = Move(one.key, one.origin, other.destination)
            kept[second] = Move(other.key, other.origin, one.destination)
    return tuple(kept)


def repair(
    rotation: Rotation,
    seating: Seating,
    contenders: Sequence[Contender],
    absent: Collection[int],
    *,
    fixed: Mapping[int, FirstSeat] | None = None,
    tables: int | None = None,
    method: str = DEFAULT_METHOD,
    pattern: str = DEFAULT_PATTERN,
) -> Repair:
    """Seat those present at as few tables as hold them, moving only people whose table closes.

    Each contender's `tier` is the one that the draw gave. A contender who is neither seated nor absent has
    turned up after all and is given a seat. `fixed` holds moves already made on the floor, by key: they
    stand unless that table closes too, and anyone whose seat they took is moved. `tables` keeps more
    tables open than are needed.
    """
    absent = set(absent)
    present = {each.key: each for each in contenders if each.key not in absent}
    tables = max(tables or 0, tables_for(len(present)))
    after = rotation.with_tables(tables)

    fixed = {key: place for key, place in (fixed or {}).items() if key in present}
    origins = {key: place for place, key in seating.items() if key in present and key not in fixed} | fixed
    # Of two claims to one seat the later wins, so a move made on the floor does.
    kept = {place: key for key, place in origins.items() if place.table <= tables}
    staying = set(kept.values())
    movers = [key for key in present if key not in staying]
    movers.sort(key=lambda key: origins.get(key, (0, "")), reverse=True)
    holes = [place for place in after.places if place not in kept]
    repaired = kept | dict(zip(holes, movers, strict=False))
    if method == "balanced" and movers and after.games:
        repaired = balance_moves(after, repaired, list(present.values()), holes, PATTERNS[pattern])

    destinations = {key: place for place, key in repaired.items()}
    moves = tuple(Move(key, origins.get(key), destinations[key]) for key in movers)
    moves = _keeping_colours(moves, present, balanced=method == "balanced")
    repaired |= {move.destination: move.key for move in moves}
    notes = _rotation_notes(rotation, after, len(present)) + _move_notes(moves, present)
    return Repair(
        after,
        {place: repaired[place] for place in after.places if place in repaired},
        moves,
        tuple(range(tables + 1, rotation.tables + 1)),
        tuple(notes + apart_notes(repaired, contenders, after)),
    )
