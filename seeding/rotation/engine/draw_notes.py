"""Notes on a seating: where it breaks the tier pattern, who is not kept apart, and its skip."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from seeding.rotation.engine import messages as say
from seeding.rotation.engine.contenders import Contender, Note
from seeding.rotation.engine.patterns import DEFAULT_PATTERN, PATTERNS, TOP_TIERS
from seeding.rotation.engine.rotation import Rotation, Seating

_WORDING = {
    "meet_two_of_tier_one": say.MEET_TWO_OF_TIER_ONE,
    "seeds_at_the_top": say.SEEDS_AT_THE_TOP,
    "uneven_tiered": say.UNEVEN_TIERED,
    "meet_a_tier_twice": say.MEET_A_TIER_TWICE,
}


@dataclass(frozen=True)
class Exceptions:
    """The keys of the entrants for whom each promise fails."""

    meet_two_of_tier_one: tuple[int, ...]
    # Tier 1 or 2, at one of the three highest tables.
    seeds_at_the_top: tuple[int, ...]
    # More or fewer tiered opponents than the pattern gives.
    uneven_tiered: tuple[int, ...]
    # Tier 2 or below, more often than the pattern gives.
    meet_a_tier_twice: tuple[int, ...]

    @property
    def notes(self) -> list[Note]:
        return [
            Note(code, _WORDING[code](count=len(keys)), keys) for code, keys in vars(self).items() if keys
        ]


def count_exceptions(
    seating: Seating, tiers: Mapping[int, int | None], rotation: Rotation, pattern: str = DEFAULT_PATTERN
) -> Exceptions:
    """`tiers` is by key; an unseeded entrant may be None, 0 or left out."""
    promised = PATTERNS[pattern]
    met = {
        key: Counter(tier for other in others if (tier := tiers.get(other)))
        for key, others in rotation.opponents(seating).items()
    }
    limit = promised.most_of_a_tier(rotation.games)
    fewest, most = promised.tiered_opponents(rotation.games)
    # A field with few known entrants cannot give everyone the pattern's share of them.
    seeded = sum(1 for key in seating.values() if tiers.get(key))
    fewest = min(fewest, round(rotation.games * seeded / max(len(seating), 1)))
    return Exceptions(
        meet_two_of_tier_one=tuple(key for key, counts in met.items() if counts[1] > limit),
        seeds_at_the_top=tuple(
            key for place, key in seating.items() if rotation.is_spared(place) and tiers.get(key) in TOP_TIERS
        ),
        uneven_tiered=tuple(key for key, counts in met.items() if not fewest <= counts.total() <= most),
        meet_a_tier_twice=tuple(
            key for key, counts in met.items() if any(n > limit for tier, n in counts.items() if tier > 1)
        ),
    )


def apart_notes(seating: Seating, contenders: Sequence[Contender], rotation: Rotation) -> list[Note]:
    """A note for each meeting of two entrants who were to be kept apart."""
    grouped = {each.key: each for each in contenders if each.apart}
    notes = []
    for meeting in rotation.schedule(seating) if grouped else []:
        if meeting.up in grouped and meeting.down in grouped:
            one, other = grouped[meeting.up], grouped[meeting.down]
            if shared := sorted(set(one.apart) & set(other.apart)):
                text = say.NOT_APART(groups=list(shared), one=one, other=other, game=meeting.game)
                notes.append(Note("not_apart", text, (one.key, other.key)))
    return notes


def skip_notes(rotation: Rotation) -> list[Note]:
    if not rotation.needs_skip:
        return []
    if not rotation.may_skip:
        return [Note("rematches", say.REMATCHES(game=rotation.tables // 2))]
    return [Note("skip", say.SKIP(game=rotation.skip_after))]
