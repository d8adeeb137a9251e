"""Scorecards: one for each entrant of a stage, or in a knockout one for each match."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from hall.paper.names import seats_in_pools
from play.day.draws import reseatings
from play.schedules.brackets import BracketMatch, stage_brackets
from scoring.services.games import games_in
from scoring.services.sides import GameSide, sides_by_entrant
from tournaments.digests import fingerprint_of
from tournaments.models import Entrant, Game, Pool, Seat, Stage

#: Gives the address for each entrant's QR code by their id, or nothing while none may be printed.
Addresses = Callable[[Iterable[Entrant]], dict[int, str]]


@dataclass(frozen=True)
class PrintedGame:
    """A game on a card. Whatever is not known is left for a pen."""

    number: int
    table: int | None = None
    wave: int | None = None
    opponent: str = ""
    opponent_number: int | None = None
    shoots_first: bool = False
    bye: bool = False


@dataclass(frozen=True)
class PartneredGame(PrintedGame):
    partner: str = ""


@dataclass(frozen=True)
class Scorecard:
    """A blank card has no entrant."""

    games: int
    entrant: Entrant | None = None
    pool: str = ""
    first_table: int | None = None
    moves: str = ""
    address: str = ""
    schedule: list[PrintedGame] = field(default_factory=list)
    #: Whether the schedule is printed, or only the first table.
    listed: bool = True
    #: Swiss pairings come a game at a time, and are added by hand.
    grows: bool = False
    rounds: int = 4

    @property
    def key(self) -> str:
        return str(self.entrant.pk) if self.entrant else ""

    @property
    def numbers(self) -> set[int]:
        return {self.entrant.number} if self.entrant else set()

    @property
    def towns(self) -> str:
        return self.entrant.towns if self.entrant else ""

    @property
    def marks_first_shots(self) -> bool:
        return self.listed and any(game.shoots_first for game in self.schedule)

    @property
    def rows(self) -> list[PrintedGame]:
        known = {
            row.number: row for row in (self.schedule if self.listed else [PrintedGame(1, self.first_table)])
        }
        return [known.get(number) or PrintedGame(number) for number in range(1, self.games + 1)]

    @property
    def fingerprint(self) -> str:
        return self._fingerprint(self.schedule if self.listed else None)

    def still_reads(self, fingerprint: str) -> bool:
        """Whether a card printed with `fingerprint` is still true, however much of the schedule it had."""
        earlier = [self.schedule[:count] for count in range(len(self.schedule))] if self.grows else []
        return any(self._fingerprint(rows) == fingerprint for rows in (None, self.schedule, *earlier))

    def _fingerprint(self, schedule: list[PrintedGame] | None) -> str:
        players = [player.name for player in self.entrant.players] if self.entrant else []
        who = str(self.entrant), players, self.towns, self.address
        return fingerprint_of(
            (who, self.pool, self.first_table, self.moves, self.games, self.rounds, schedule)
        )


@dataclass(frozen=True)
class MatchCard:
    """Both sides of a knockout match write on one card. It carries no entrant's private link."""

    match: BracketMatch
    pool: str = ""
    address: str = ""
    # It has no colour.
    moves: str = ""

    @property
    def key(self) -> str:
        return f"{self.pool}:{self.match.slot.key}"

    @property
    def numbers(self) -> set[int]:
        return {line.entrant.number for line in self.match.lines if line.entrant}

    @property
    def first_table(self) -> int | None:
        return self.match.games[-1].table if self.match.games else None

    @property
    def wave(self) -> int:
        return self.match.games[-1].wave if self.match.games else 1

    @property
    def games(self) -> range:
        return range(1, self.match.slot.rule.best_of + 1)

    @property
    def fingerprint(self) -> str:
        sides = [
            line.entrant and (line.entrant.public_name, line.entrant.number) for line in self.match.lines
        ]
        return fingerprint_of((sides, self.first_table, self.match.slot.rule, self.address))

    def still_reads(self, fingerprint: str) -> bool:
        return fingerprint == self.fingerprint


def field_is_final(stage: Stage) -> bool:
    """No-shows change a rotation's later games, until they have been dealt with or play has begun."""
    if not stage.has_colours:
        return True
    begun = Game.objects.filter(pool__stage=stage, result__isnull=False)
    return stage.is_public and (bool(reseatings(stage)) or begun.exists())


def scorecards(stage: Stage, addresses: Addresses, *, listed: bool) -> list[Scorecard]:
    """By name. Without `listed`, a card shows only its first table."""
    seats = seats_in_pools(stage)
    lines = sides_by_entrant(games_in(stage))
    address_of = addresses(seat.entrant for seat in seats)
    several = len({seat.pool_id for seat in seats}) > 1 or stage.has_brackets
    in_waves = any(line.game.wave > 1 for theirs in lines.values() for line in theirs)

    def card(seat: Seat) -> Scorecard:
        schedule = [_row(line, in_waves) for line in lines[seat.entrant_id]]
        scheduled = max((row.number for row in schedule), default=0)
        opening = next((row.table for row in schedule if row.table), None)
        return Scorecard(
            games=scheduled if stage.is_round_robin else stage.games or scheduled,
            entrant=seat.entrant,
            pool=seat.pool.name if several else "",
            first_table=opening or seat.table,
            moves=seat.moves,
            address=address_of.get(seat.entrant_id, ""),
            schedule=schedule,
            listed=listed,
            grows=stage.is_paired_by_game,
            rounds=stage.rounds,
        )

    return [card(seat) for seat in seats]


def _row(line: GameSide, in_waves: bool) -> PrintedGame:
    game = line.game
    if not line.opponents:
        return PrintedGame(game.number, game.table, bye=True)
    wave = game.wave if in_waves else None
    first, *others = line.opponents
    names = " / ".join([first.public_name, *(f"#{each.number} {each.public_name}" for each in others)])
    row = PrintedGame(game.number, game.table, wave, names, first.number, line.shoots_first)
    if partner := line.partner:
        return PartneredGame(**vars(row), partner=f"#{partner.number} {partner.public_name}")
    return row


def match_cards(stage: Stage, address: str) -> list[MatchCard]:
    """For the matches that are still to be decided, whether or not their sides are known."""
    brackets = stage_brackets(stage)

    def flight(pool: Pool) -> str:
        return pool.name if len(brackets) > 1 or not stage.is_bracket else ""

    return [
        MatchCard(match, flight(bracket.pool), address)
        for bracket in brackets
        for match in bracket.matches
        if match.is_to_play
    ]
