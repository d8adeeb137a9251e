"""Playing a bracket out: who stands in each match, given the games won so far."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from seeding.pairing.brackets import FromMatch, Seed, Slot, Source

Sides = tuple[int | None, int | None]


@dataclass(frozen=True)
class KnockoutState:
    """What is known of a knockout."""

    seeds: Sequence[int]
    # For a match's key and its two sides, the winner of each game by number: None while it is begun but
    # not decided. Pairings that a correction has since replaced are here too, in case they come back.
    games: Mapping[tuple[str, Sides], Mapping[int, int | None]] = field(default_factory=dict)
    # Who stands in each match now.
    sides: Mapping[str, Sides] = field(default_factory=dict)
    left: Collection[int] = ()


@dataclass(frozen=True)
class MatchState:
    """A match as it stands, with the higher seed first."""

    slot: Slot
    sides: Sides
    # The same two in the order of the slot's sources, as a bracket is drawn.
    lines: Sides
    winner: int | None = None
    # How many of its games are played, or are sure to be.
    games: int = 0
    walkover: bool = False
    # Its result has changed since a later match began, so it does not decide who went on.
    held: bool = False

    @property
    def loser(self) -> int | None:
        if self.winner is None:
            return None
        return self.sides[1] if self.sides[0] == self.winner else self.sides[0]


def play_out(slots: Sequence[Slot], state: KnockoutState, *, overrule: bool = False) -> list[MatchState]:
    """Fill every match.

    A changed result moves people between later matches only if none of the matches that it feeds has
    begun. Otherwise they stay as they are, unless `overrule` is given. A match that is no longer decided
    then stays with whoever went on, so that nobody has two matches to play.
    """
    known: dict[Source, int | None] = {Seed(number): each for number, each in enumerate(state.seeds, 1)}
    begun = {} if overrule else _begun(slots, state)
    meetings = []
    for slot in slots:
        upper, lower = (known[source] for source in slot.sources)
        if slot in begun and {upper, lower} != set(begun[slot]):
            upper, lower = begun[slot]
        meeting = _decide(slot, upper, lower, state)
        winner, loser = _went_on(meeting, begun)
        known[FromMatch(slot.key)], known[FromMatch(slot.key, won=False)] = winner, loser
        meeting = replace(meeting, held=winner != meeting.winner)
        if meeting.held and meeting.winner is None:
            meeting = replace(meeting, winner=winner, games=len(_winners(slot, meeting.sides, state)))
        meetings.append(meeting)
    return meetings


def _begun(slots: Sequence[Slot], state: KnockoutState) -> dict[Slot, Sides]:
    """The matches with a score, and the walkovers that lead to one, in the order of the bracket."""
    begun: dict[Slot, Sides] = {}
    built_on: set[str] = set()
    for slot in reversed(slots):
        sides = state.sides.get(slot.key, (None, None))
        if all(sides) and (slot.key in built_on or state.games.get((slot.key, sides))):
            begun[slot] = sides
            built_on.update(source.key for source in slot.sources if isinstance(source, FromMatch))
    return dict(reversed(begun.items()))


def _went_on(meeting: MatchState, begun: Mapping[Slot, Sides]) -> Sides:
    """Who goes on as the winner and as the loser: whoever already has, if a match built on it has begun."""
    for slot, playing in begun.items():
        for source in slot.sources:
            if isinstance(source, FromMatch) and source.key == meeting.slot.key:
                first, second = meeting.sides
                if (first in playing) != (second in playing):
                    return (first, second) if (first in playing) == source.won else (second, first)
    return meeting.winner, meeting.loser


def _decide(slot: Slot, upper: int | None, lower: int | None, state: KnockoutState) -> MatchState:
    lines = upper, lower
    if upper is None or lower is None:
        return MatchState(slot, lines, lines)
    high, low = sorted((upper, lower), key=state.seeds.index)
    sides = high, low
    needed, winners = slot.rule.best_of // 2 + 1, _winners(slot, sides, state)
    for number, winner in enumerate(winners, 1):
        if winners[:number].count(winner) == needed:
            return MatchState(slot, sides, lines, winner, number)
    won = state.games.get((slot.key, sides), {})
    if high in state.left or low in state.left:
        begun = len(winners) + (len(winners) + 1 in won)
        return MatchState(slot, sides, lines, high if low in state.left else low, begun, walkover=True)
    # Even if the leader wins every game from here, this many are played.
    certain = needed + min(list(won.values()).count(side) for side in sides)
    return MatchState(slot, sides, lines, None, min(max([certain, *won]), slot.rule.best_of))


def _winners(slot: Slot, sides: Sides, state: KnockoutState) -> list[int | None]:
    """The winner of each game, as far as the first that has none."""
    won = state.games.get((slot.key, sides), {})
    return list(takewhile(bool, map(won.get, range(1, slot.rule.best_of + 1))))


def finishing_order(meetings: Sequence[MatchState], seeds: Sequence[int]) -> list[list[int]]:
    """Groups of entrants by how far they got. Those still in come before those who went out with them."""
    reached: dict[int, float] = dict.fromkeys(seeds, 0)
    for meeting in meetings:
        for side in meeting.sides:
            if side is None:
                continue
            if meeting.winner is None:
                reached[side] = meeting.slot.loser_place - 0.5
            elif side == meeting.winner and meeting.slot.winner_place:
                reached[side] = meeting.slot.winner_place
            else:
                reached[side] = meeting.slot.loser_place
    return [[each for each in seeds if reached[each] == place] for place in sorted(set(reached.values()))]
