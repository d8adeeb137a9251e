"""Drawing the seats of a rotation."""

import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from seeding.rotation.engine import messages as say
from seeding.rotation.engine.balance.seats import balance_draw
from seeding.rotation.engine.contenders import UNSEEDED, Contender, Note, shuffled
from seeding.rotation.engine.draw_notes import apart_notes, count_exceptions, skip_notes
from seeding.rotation.engine.patterns import DEFAULT_PATTERN, PATTERNS, STARTS, lay_out
from seeding.rotation.engine.rotation import FirstSeat, Rotation, SeatingError
from seeding.rotation.engine.tiering import fill_tiers, fit_pins, free_spare_seats, overflow_notes

METHODS = ("balanced", "wcc", "random")
DEFAULT_METHOD = "balanced"


@dataclass(frozen=True)
class Draw:
    rotation: Rotation
    seating: dict[FirstSeat, int]
    # By key, for everyone; None is unseeded.
    tiers: dict[int, int | None]
    notes: tuple[Note, ...]


def _require_known(what: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise SeatingError(say.UNKNOWN_OPTION(option=what, value=value, known=list(known)))


def _pins(contenders: Sequence[Contender], rotation: Rotation) -> dict[FirstSeat, Contender]:
    pins: dict[FirstSeat, Contender] = {}
    for each in contenders:
        if each.pin is None:
            continue
        if not 1 <= each.pin.table <= rotation.tables:
            raise SeatingError(
                say.PIN_BEYOND_TABLES(
                    name=each, seat=str(each.pin), entrants=len(contenders), tables=rotation.tables
                )
            )
        if each.pin in pins:
            raise SeatingError(say.PINNED_TOGETHER(one=pins[each.pin], other=each, seat=str(each.pin)))
        pins[each.pin] = each
    return pins


def draw(
    contenders: Sequence[Contender],
    games: int,
    *,
    seed: int,
    method: str = DEFAULT_METHOD,
    pattern: str = DEFAULT_PATTERN,
    start: str = "best",
    may_skip: bool = True,
    progress: Callable[[float], None] | None = None,
) -> Draw:
    """Seat everyone. The same contenders in the same order, with the same seed, get the same seats.

    `progress` is told now and then what fraction of the work is done.
    """
    _require_known("method", method, METHODS)
    _require_known("pattern", pattern, PATTERNS)
    _require_known("start", start, STARTS)
    rotation = Rotation.for_field(len(contenders), games, may_skip=may_skip)
    pins = _pins(contenders, rotation)
    empty = next(p for p in reversed(rotation.places) if p not in pins) if len(contenders) % 2 else None
    rng = random.Random(seed)

    if method == "random":
        layout = {place: UNSEEDED for place in rotation.places if place != empty}
        tiers = dict.fromkeys((each.key for each in contenders), UNSEEDED)
    else:
        layout = lay_out(rotation, PATTERNS[pattern], start, empty)
        # Luck, not the order of entry, separates equals at the edge of a tier.
        tiers = fill_tiers(shuffled(contenders, rng), layout, PATTERNS[pattern])
        layout = free_spare_seats(layout, tiers, rotation)
        pinned = {place: tiers[each.key] for place, each in pins.items()}
        layout = fit_pins(layout, pinned, rotation, PATTERNS[pattern])

    seats = sorted((place for place in layout if place not in pins), key=layout.__getitem__)
    keys = sorted(shuffled((each.key for each in contenders if not each.pin), rng), key=tiers.__getitem__)
    seating = dict(zip(seats, keys, strict=True)) | {place: each.key for place, each in pins.items()}
    if method == "balanced":
        search_seed = int(rng.random() * 2**53)
        seating = balance_draw(rotation, seating, contenders, tiers, PATTERNS[pattern], search_seed, progress)
    if progress:
        progress(1.0)

    notes = skip_notes(rotation) + apart_notes(seating, contenders, rotation)
    if method == "random":
        tiers = {each.key: each.tier or UNSEEDED for each in contenders}
    else:
        notes += overflow_notes(contenders, tiers) + count_exceptions(seating, tiers, rotation, pattern).notes
    return Draw(
        rotation,
        {place: seating[place] for place in rotation.places if place in seating},
        {key: tier or None for key, tier in tiers.items()},
        tuple(notes),
    )
