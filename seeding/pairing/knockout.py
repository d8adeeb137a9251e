"""Playing a bracket out: who stands in each match, given the games won so far."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count, takewhile

from scoring.engine.matches import most_games, progress
from seeding.pairing.brackets import FromMatch, Seed, Slot, Source

#: Comes out of a match that both sides gave up. None is a side that is not known yet.
NOBODY = 0
#: Stands for the winner of a game that ended level.
DRAWN = -1

Sides = tuple[int | None, int | None]
#: Two entrants meeting in one round of a bracket, such as the semifinals. Their scores belong to this.
Tie = tuple[str, frozenset[int | None]]


def tie_of(key: str, sides: Iterable[int | None]) -> Tie:
    return key.rpartition("-")[0] or key, frozenset(sides)


@dataclass(frozen=True)
class Gone:
    """Someone who has left the event."""

    # The tie and number of each game that they played, whether or not its score is in.
    played: Collection[tuple[Tie, int]] = ()
    # They left only once the event was over.
    afterwards: bool = False


@dataclass(frozen=True)
class KnockoutState:
    """What is known of a knockout."""

    # The entrants, by their line in the bracket.
    lines: Sequence[int]
    # The winner of each game by number: None while it is begun but not decided. Ties that a correction
    # has since replaced are here too, in case they come back.
    games: Mapping[Tie, Mapping[int, int | None]] = field(default_factory=dict)
    # Who was last shown in each match, by its key. Without these the bracket is filled afresh.
    sides: Mapping[str, Sides] = field(default_factory=dict)
    gone: Mapping[int, Gone] = field(default_factory=dict)
    # For those whose seed is not the number of their line.
    seeds: Mapping[int, int] = field(default_factory=dict)

    def seed_of(self, entrant: int) -> int:
        return self.seeds.get(entrant) or self.lines.index(entrant) + 1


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
    def tie(self) -> Tie:
        return tie_of(self.slot.key, self.sides)

    @property
    def loser(self) -> int | None:
        if not self.winner:
            return self.winner
        return self.sides[1] if self.sides[0] == self.winner else self.sides[0]


def play_out(slots: Sequence[Slot], state: KnockoutState) -> list[MatchState]:
    """Fill every match.

    A changed result moves people between later matches only if none of the matches that it feeds has
    begun. Otherwise they stay as they were shown. A match that is no longer decided then stays with
    whoever went on, so that nobody has two matches to play.
    """
    known: dict[Source, int | None] = {Seed(number): each for number, each in enumerate(state.lines, 1)}
    begun = _begun(slots, state)
    steps = {tie_of(slot.key, ())[0]: slot.step for slot in slots}
    meetings = []
    for slot in slots:
        upper, lower = (known[source] for source in slot.sources)
        if slot in begun and {upper, lower} != set(begun[slot]):
            upper, lower = begun[slot]
        meeting = _decide(slot, upper, lower, state, steps)
        winner, loser = _went_on(meeting, begun)
        known[FromMatch(slot.key)], known[FromMatch(slot.key, won=False)] = winner, loser
        meeting = replace(meeting, held=winner != meeting.winner)
        if meeting.held and meeting.winner is None:
            meeting = replace(meeting, winner=winner, games=len(_winners(meeting, state)))
        meetings.append(meeting)
    return meetings


def _begun(slots: Sequence[Slot], state: KnockoutState) -> dict[Slot, Sides]:
    """The matches with a score, and the walkovers that lead to one, in the order of the bracket."""
    begun: dict[Slot, Sides] = {}
    built_on: set[str] = set()
    for slot in reversed(slots):
        first, second = sides = state.sides.get(slot.key, (None, None))
        has_score = all(sides) and state.games.get(tie_of(slot.key, sides))
        if (has_score or (any(sides) and slot.key in built_on)) and set(sides) <= {None, *state.lines}:
            begun[slot] = first or NOBODY, second or NOBODY
            built_on.update(source.key for source in slot.sources if isinstance(source, FromMatch))
    return dict(reversed(begun.items()))


def _went_on(meeting: MatchState, begun: Mapping[Slot, Sides]) -> Sides:
    """Who goes on as the winner and as the loser: whoever already has, if a match built on it has begun."""
    first, second = meeting.sides
    for slot, playing in begun.items():
        for source in slot.sources:
            if isinstance(source, FromMatch) and source.key == meeting.slot.key:
                found = [bool(side) and side in playing for side in (first, second)]
                if found[0] != found[1]:
                    return (first, second) if found[0] == source.won else (second, first)
                if NOBODY in playing and not any(found):
                    return NOBODY, NOBODY
    return meeting.winner, meeting.loser


def _decide(
    slot: Slot, upper: int | None, lower: int | None, state: KnockoutState, steps: Mapping[str, int]
) -> MatchState:
    lines = upper, lower
    if upper is None or lower is None:
        return MatchState(slot, lines, lines)
    if not (upper and lower):
        alone = upper or lower
        is_there = alone not in state.gone or _stayed_beyond(slot, state.gone[alone], steps)
        return MatchState(slot, (alone, NOBODY), lines, alone if is_there else NOBODY, walkover=True)
    high, low = sorted((upper, lower), key=state.seed_of)
    match = MatchState(slot, (high, low), lines)
    winners = _winners(match, state)
    played = takewhile(lambda each: each != NOBODY, winners)
    so_far = progress(slot.rule, [None if each == DRAWN else int(each == low) for each in played])
    if so_far.winner is not None:
        return replace(match, winner=match.sides[so_far.winner], games=so_far.games)
    if NOBODY in winners:
        return replace(match, winner=NOBODY, games=winners.index(NOBODY) + 1, walkover=True)
    won, following = state.games.get(match.tie, {}), len(winners) + 1

    def absent_from(number: int) -> list[int]:
        gone = (side for side in (high, low) if side in state.gone)
        return [side for side in gone if (match.tie, number) not in state.gone[side].played]

    if absent := absent_from(following):
        stayed = [side for side in (high, low) if side not in absent] or [
            side for side in absent if _stayed_beyond(slot, state.gone[side], steps)
        ]
        return replace(
            match, winner=next(iter(stayed), NOBODY), games=len(winners) + (following in won), walkover=True
        )
    begun = min(max(won, default=0), most_games(slot.rule))
    numbers = range(following, max(so_far.games, begun) + 1)
    return replace(match, games=max(number for number in numbers if number in won or not absent_from(number)))


def _stayed_beyond(slot: Slot, gone: Gone, steps: Mapping[str, int]) -> bool:
    """Whether they were still there when this match was due, and so took any walkover in it."""
    return gone.afterwards or any(steps.get(tie[0], 0) > slot.step for tie, _number in gone.played)


def _winners(match: MatchState, state: KnockoutState) -> list[int | None]:
    """The winner of each game, as far as the first that has none."""
    won = state.games.get(match.tie, {})
    return list(takewhile(lambda each: each is not None, map(won.get, count(1))))


def finishing_order(meetings: Sequence[MatchState], seeds: Sequence[int]) -> list[list[int]]:
    """Groups of entrants by how far they got. Those still in come before those who went out with them.

    Two who both gave up a match come after anyone who played and lost at that step.
    """
    # Only the odd one out of the crossovers has no match, and is last.
    reached: dict[int, float] = dict.fromkeys(seeds, len(seeds) + 1)
    for meeting in meetings:
        for side in filter(None, meeting.sides):
            if meeting.winner is None:
                reached[side] = meeting.slot.loser_place - 0.5
            elif side == meeting.winner and meeting.slot.winner_place:
                reached[side] = meeting.slot.winner_place
            elif meeting.winner == NOBODY:
                reached[side] = (meeting.slot.lowest_place or meeting.slot.loser_place) + 0.25
            else:
                reached[side] = meeting.slot.loser_place
    return [[each for each in seeds if reached[each] == place] for place in sorted(set(reached.values()))]
