"""An entrant's scorecards, and the game that they play next."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from hall.public.games import in_order_of_play, is_played, public_games, still_to_come
from hall.public.rotation import Circuit, circuit_of, has_moved
from hall.public.standings import LatestStanding, places_in
from scoring.services.sides import GameSide
from tournaments.models import Entrant, Seat, Stage


@dataclass(frozen=True)
class StageCard:
    """An entrant's games in one stage."""

    seat: Seat
    lines: list[GameSide]

    @property
    def stage(self) -> Stage:
        return self.seat.pool.stage

    @cached_property
    def _to_come(self) -> list[GameSide]:
        if self.seat.left or self.stage.status == Stage.Status.FINISHED:
            return []
        games = still_to_come([line.game for line in self.lines])
        return self.lines[len(self.lines) - len(games) :]

    @cached_property
    def next(self) -> GameSide | None:
        return next((line for line in self._to_come if line.opponent), None)

    @property
    def byes_first(self) -> list[GameSide]:
        """The games that they sit out before the next one."""
        return self._to_come[: self._to_come.index(self.next)] if self.next else []

    @property
    def just_moved(self) -> bool:
        """Moved after no-shows, and yet to finish a game."""
        return (
            has_moved(self.seat) and bool(self.next) and not any(is_played(each.game) for each in self.lines)
        )

    @property
    def circuit(self) -> Circuit | None:
        return circuit_of(self.seat.pool)

    @property
    def awaits_pairing(self) -> bool:
        """Swiss games are paired one at a time."""
        paired = max((line.game.number for line in self.lines), default=0)
        in_play = self.stage.status == Stage.Status.PUBLISHED
        return self.stage.kind == Stage.Kind.SWISS and in_play and paired < (self.stage.games or 0)


@dataclass(frozen=True)
class EntrantCards:
    entrant: Entrant
    #: The latest stage first.
    cards: list[StageCard]
    place: LatestStanding | None

    @property
    def card(self) -> StageCard | None:
        return self.cards[0] if self.cards else None


def entries_with_cards(entrants: list[Entrant], first: Entrant) -> list[EntrantCards]:
    """Put what is being played now at the top, and otherwise `first`."""
    seats = list(
        Seat.objects.filter(entrant__in=entrants, pool__stage__in=Stage.objects.public())
        .select_related("pool__stage")
        .order_by("-pool__stage__position")
    )
    games = in_order_of_play(public_games().filter(Q(side_a__in=entrants) | Q(side_b__in=entrants)))
    places = {event: places_in(event) for event in {entrant.event for entrant in entrants}}

    def card(seat: Seat, entrant: Entrant) -> StageCard:
        theirs = [game for game in games if game.pool_id == seat.pool_id and entrant.pk in game.entrant_ids]
        for game in theirs:
            game.pool = seat.pool
        return StageCard(seat, [GameSide(game, entrant) for game in theirs])

    entries = [
        EntrantCards(
            entrant,
            [card(seat, entrant) for seat in seats if seat.entrant_id == entrant.pk],
            places[entrant.event].get(entrant.pk),
        )
        for entrant in entrants
    ]
    return sorted(entries, key=lambda entry: (not (entry.card and entry.card.next), entry.entrant != first))
