"""A pool's standings, and the rankings that draw on several pools."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic

from scoring.engine.criteria import Context, ShootoutOrder, any_game_matters
from scoring.engine.outlook import OWN_CRITERIA, Outlook, Prospects, Reach, State
from scoring.engine.ranking import figure, rank
from scoring.engine.tally import Exact, Meeting, Member, Policy, Tally, Who, add_up
from tournaments.messages import Message


@dataclass(frozen=True)
class Standing(Generic[Who]):
    id: int
    entrant: Who
    # None for someone who left and for a stand-in. They are listed last.
    rank: int | None
    games: int
    points: int
    twenties: int
    wins: int
    draws: int
    match_points: int
    games_missed: int
    games_to_play: int
    # The totals as they were compared: scaled to the full count of games once play is over.
    scaled_points: Exact
    scaled_twenties: Exact
    scaled_match_points: Exact
    left: bool
    stand_in: bool
    # What settled a tie, in a sentence that names nobody.
    tie_message: Message | None = None
    reach: Reach | None = None
    # One for each of the pool's cuts.
    outlooks: tuple[Outlook, ...] = ()
    # Those of `games` that were byes with an award.
    byes: int = 0
    # Opponent, own points and own 20s, for each opponent in each game that counts.
    played: Sequence[tuple[int, int, int]] = ()

    @property
    def tie(self) -> str:
        return str(self.tie_message or "")

    @property
    def counted(self) -> int:
        """The games that totals are shared over."""
        return self.games + self.games_missed

    @property
    def is_scaled(self) -> bool:
        return (self.scaled_points, self.scaled_twenties) != (self.points, self.twenties)

    @property
    def match_points_text(self) -> str:
        """As they were compared."""
        return figure(self.scaled_match_points)

    @property
    def scaled_points_text(self) -> str:
        return figure(self.scaled_points)

    @property
    def scaled_twenties_text(self) -> str:
        return figure(self.scaled_twenties)

    @property
    def outlook(self) -> Outlook | None:
        """At the nearest cut that they are chasing, or the highest that they can make, or else the last."""
        if chasing := [each for each in self.outlooks if each.state == State.CHASING]:
            return chasing[-1]
        alive = (each for each in self.outlooks if each.state != State.OUT)
        return next(alive, self.outlooks[-1] if self.outlooks else None)


@dataclass(frozen=True)
class Standings(Generic[Who]):
    rows: tuple[Standing[Who], ...]
    cuts: tuple[int, ...]
    tiebreaks: tuple[str, ...]
    # The games that are missing or disputed.
    unsettled: tuple[Meeting, ...]
    # The number of games that totals are scaled to. None while the order is by plain totals.
    scaled_to: int | None

    @property
    def ranked(self) -> list[Standing[Who]]:
        return [row for row in self.rows if row.rank is not None]

    @property
    def counts_match_points(self) -> bool:
        return "match_points" in self.tiebreaks

    @property
    def has_scaled_totals(self) -> bool:
        return any(row.is_scaled for row in self.rows)

    def row_of(self, entrant_id: int) -> Standing[Who] | None:
        return next((row for row in self.rows if row.id == entrant_id), None)

    def deciding_games(self, cuts: Iterable[int] | None = None) -> list[Meeting]:
        """The missing and disputed games that could move anyone across a cut."""
        contested = [(row, reach) for row, reach in self._contested(cuts) if not reach.level_with]
        if contested and any_game_matters(self.tiebreaks):
            return list(self.unsettled)
        concerned = {row.id for row, _ in contested}
        if contested and set(self.tiebreaks) - {*OWN_CRITERIA, "shootout"}:
            # Joining a tie changes the head-to-head of the others in it.
            best, worst = (
                min(reach.best for _, reach in contested),
                max(reach.worst for _, reach in contested),
            )
            concerned |= {
                row.id
                for row in self.rows
                if row.reach and row.reach.best <= worst and row.reach.worst >= best
            }
        return [game for game in self.unsettled if not concerned.isdisjoint(game.members)]

    def _contested(self, cuts: Iterable[int] | None) -> list[tuple[Standing[Who], Reach]]:
        lines = self.cuts if cuts is None else tuple(cuts)
        return [
            (row, row.reach)
            for row in self.rows
            if row.reach and any(row.reach.best <= cut < row.reach.worst for cut in lines)
        ]


@dataclass(frozen=True)
class Placed(Generic[Who]):
    """A row's place in a ranking other than its own pool's."""

    rank: int
    row: Standing[Who]
    tie_message: Message | None = None

    @property
    def tie(self) -> str:
        return str(self.tie_message or "")


def pool_table(
    members: Sequence[Member[Who]],
    meetings: Iterable[Meeting],
    policy: Policy,
    *,
    cuts: Iterable[int] = (),
    shootouts: Sequence[ShootoutOrder] = (),
    final: bool = False,
) -> Standings[Who]:
    """Totals are compared per game once every game is in, or sooner if `final` is set.

    Those who share a rank keep the order of `members`.
    """
    tallies, unsettled = add_up(members, meetings, policy)
    ranked = [tallies[member.id] for member in members if member.ranked]
    over = final or not any(tally.games_to_play for tally in ranked)
    context = Context(tallies, shootouts, max((each.counted for each in ranked), default=0) if over else None)
    prospects = Prospects(ranked, policy, context)
    lines = tuple(sorted({cut for cut in cuts if cut > 0}))
    by_id = {member.id: member for member in members}

    order: list[tuple[Tally, int | None, Message | None]] = []
    for place in rank(ranked, policy.tiebreaks, context):
        order += [(tally, len(order) + 1, place.tie if tally.games else None) for tally in place.tallies]
    line_points = {cut: order[min(cut, len(order)) - 1][0].points for cut in lines if order}
    unranked = [tallies[member.id] for member in members if not member.ranked]
    order += [(tally, None, None) for tally in sorted(unranked, key=lambda each: -each.points)]

    rows = tuple(
        Standing(
            id=tally.id,
            entrant=by_id[tally.id].entrant,
            rank=place_number,
            games=tally.games,
            byes=tally.byes,
            played=tally.played,
            points=tally.points,
            twenties=tally.twenties,
            wins=tally.wins,
            draws=tally.draws,
            match_points=tally.match_points,
            games_missed=tally.games_missed,
            games_to_play=tally.games_to_play,
            scaled_points=context.total(tally.points, tally) if place_number else tally.points,
            scaled_twenties=context.twenties(tally) if place_number else tally.twenties,
            scaled_match_points=context.total(tally.match_points, tally)
            if place_number
            else tally.match_points,
            left=by_id[tally.id].left,
            stand_in=by_id[tally.id].stand_in,
            tie_message=tie,
            reach=prospects.reach.get(tally.id),
            outlooks=tuple(
                prospects.outlook(
                    tally,
                    cut,
                    above_line=place_number <= cut and tally.games > 0,
                    line_points=line_points[cut],
                )
                for cut in lines
                if place_number
            ),
        )
        for tally, place_number, tie in order
    )
    return Standings(rows, lines, tuple(policy.tiebreaks), tuple(unsettled), context.scale_to)


def full_count_of(rows: Iterable[Standing[Who]]) -> int:
    """The number of games that totals from parallel pools are scaled to."""
    return max((row.counted for row in rows if row.rank), default=0)


def twenties_race(rows: Iterable[Standing[Who]]) -> list[Placed[Who]]:
    """The most 20s, by real totals and never scaled."""
    by_id = {row.id: row for row in rows if row.rank is not None}
    tallies = {row.id: Tally(row.id, twenties=row.twenties) for row in by_id.values()}
    placed: list[Placed[Who]] = []
    for place in rank(list(tallies.values()), ["twenties"], Context(tallies)):
        placed += [Placed(len(placed) + 1, by_id[tally.id], place.tie) for tally in place.tallies]
    return placed
