"""From pairs of cards to games, each with a score or a dispute, and from games to standings."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.cards import messages as say
from scoring.cards.pairing import Couple, pair_cards
from scoring.cards.rows import FIELDS, CardEvent, Name, PoolRows, WrittenGame, read_pool_rows, rows_of_event
from scoring.engine.rules import TOURNAMENT, discs_a_side
from scoring.engine.scores import Round, Score
from scoring.engine.standings import Standings, pool_table
from scoring.engine.tally import Meeting, Member, Policy
from tournaments.messages import Message
from tournaments.names import fold
from tournaments.sheets import SheetError, Source, read_table

USUAL_GAME_POINTS = 8
# "Final 6" and "Final pool" are round robins.
_KNOCKOUT = re.compile(r"finals?$|semi|quarter|third|3rd|bronze|knockout|\brace\b|^[qs]f\b")


@dataclass(frozen=True)
class CardGame:
    number: int
    names: tuple[str, str]
    # None for a dispute, which counts for neither side.
    score: Score | None
    # What each card says, with the first name's side first. Empty for a card that gives no possible score.
    accounts: tuple[Score, ...]
    rows: tuple[int, ...]
    board: str
    # 0 or 1 for the side that shot first, where a card says.
    first_shot: int | None


@dataclass(frozen=True)
class CardPool:
    event: CardEvent
    stage: str
    name: str
    games: tuple[CardGame, ...]

    @property
    def disputes(self) -> list[CardGame]:
        return [game for game in self.games if game.score is None]

    def standings(self, tiebreaks: Sequence[str]) -> Standings[str]:
        """The pool taken as finished."""
        names = sorted({name for game in self.games for name in game.names})
        ids = {name: number for number, name in enumerate(names)}
        meetings = [
            Meeting(
                game.rows,
                game.number,
                ids[game.names[0]],
                ids[game.names[1]],
                game.score.points,
                (game.score.twenties[0] or 0, game.score.twenties[1] or 0),
            )
            for game in self.games
            if game.score
        ]
        return pool_table(
            [Member(ids[name], name) for name in names], meetings, Policy(tiebreaks), final=True
        )


@dataclass(frozen=True)
class CardFile:
    pools: tuple[CardPool, ...]
    # What looked wrong and how it was read, by row.
    faults: tuple[SheetError, ...]
    # What the reader assumed about the file as a whole.
    notes: tuple[Message, ...]


def read_cards(source: Source, event: str = "") -> CardFile:
    """Raises `SheetError` for a file that cannot be read for certain. `event` picks one of several."""
    table = read_table(source, FIELDS)
    faults: list[SheetError] = []
    records = rows_of_event(table, event) if event else table.records
    pools = [_pool(rows, faults) for rows in read_pool_rows(table, records, faults)]
    if not any(pool.games for pool in pools):
        raise table.error(say.NO_GAMES())
    faults.sort(key=lambda fault: fault.row or 0)
    return CardFile(tuple(pool for pool in pools if pool.games), tuple(faults), tuple(table.notes))


def _pool(rows: PoolRows, faults: list[SheetError]) -> CardPool:
    couples = pair_cards(rows.cards(faults), faults)
    # Each entrant goes by the spelling that their own cards use most.
    spellings = Counter((card.player, card.player.text) for couple in couples for card in couple if card)
    names = {name: text for (name, text), _ in reversed(spellings.most_common())}
    usual = _usual_game_points(couples)
    games = []
    for couple in couples:
        shared = _shared_points(couple, usual, races=bool(_KNOCKOUT.search(fold(rows.stage))))
        for card in filter(None, couple):
            _check_card(card, shared, rows.event, faults)
        games.append(_game(couple, shared, names))
    return CardPool(rows.event, rows.stage, rows.name, tuple(games))


def _usual_game_points(couples: list[Couple]) -> int:
    """What a game of this pool shares out. A few games must agree before it is taken to be other than 8."""
    played = [(first, second) for first, second in couples if second and not first.is_forfeit]
    sums = Counter(first.points.total + second.points.total for first, second in played)
    total, count = max(sums.items(), key=lambda item: item[1], default=(0, 0))
    return total if count >= 3 and 2 * count > sums.total() and total % 2 == 0 else USUAL_GAME_POINTS


def _shared_points(couple: Couple, usual: int, *, races: bool) -> int:
    """What this game shared out. Totals cannot show a race’s length, so any even sum is believed."""
    first, second = couple
    if rounds := first.points.rounds or (second and second.points.rounds):
        return 2 * len(rounds)
    if races and second and (total := first.points.total + second.points.total) % 2 == 0:
        return total
    return usual


def _check_card(card: WrittenGame, shared: int, event: CardEvent, faults: list[SheetError]) -> None:
    for number, points in card.points.rounds.items():
        if points > 2:
            faults.append(card.record.error(f"round{number}", say.ROUND_TOO_HIGH()))
    if not card.points.rounds and card.points.total > shared:
        faults.append(card.record.error("total", say.TOTAL_TOO_HIGH(points=shared)))
    if line := card.twenties:
        written = fold(event.division)
        division = "cues" if "cue" in written else "youth" if "youth" in written else ""
        doubles = len(card.player.key) > 1 or "double" in fold(event.category)
        discs = discs_a_side(TOURNAMENT, division, doubles=doubles)
        keys = [f"round{number}" for number, count in line.rounds.items() if count > discs]
        if not line.rounds and 2 * line.total > discs * shared:
            keys.append("total")
        cause = say.TOO_MANY_TWENTIES(discs=discs)
        faults += [line.record.error(key, cause) for key in keys]


def _account(card: WrittenGame, shared: int) -> Score | None:
    """The game as one card tells it, with its owner first."""
    points, twenties = card.points, card.twenties
    total = (twenties.total if twenties else None, None)
    if not points.rounds:
        return Score((points.total, shared - points.total), total) if points.total <= shared else None
    if max(points.rounds.values()) > 2:
        return None
    # An empty box among written 20s is a round without any.
    by_round = twenties.rounds if twenties and twenties.rounds.keys() <= points.rounds.keys() else {}
    rounds = [
        Round((won, 2 - won), (by_round.get(number, 0) if by_round else None, None))
        for number, won in points.rounds.items()
    ]
    return Score.of_rounds(rounds, twenties=total)


def _forfeit(first: WrittenGame, second: WrittenGame | None) -> Score | None:
    """A forfeit need not share out the game's points: both sides may have given it up."""
    if not (second and first.is_forfeit and second.is_forfeit):
        return None
    points = (first.points.total, second.points.total)
    sank = any(card.twenties and card.twenties.total for card in (first, second))
    return Score(points, (0, 0), forfeit=True) if 0 in points and not sank else None


def _game(couple: Couple, shared: int, names: dict[Name, str]) -> CardGame:
    first, second = couple
    mine, theirs = _account(first, shared), _account(second, shared) if second else None
    theirs = theirs and theirs.flipped()
    score = mine
    if second:
        score = mine.filled_from(theirs) if mine and theirs and mine.agrees_with(theirs) else None
    return CardGame(
        number=first.number,
        names=(names[first.player], names.get(first.opponent, first.opponent.text)),
        score=_forfeit(first, second) or score,
        accounts=tuple(filter(None, (mine, theirs))),
        rows=tuple(card.record.row for card in couple if card),
        board=first.record.text("board"),
        first_shot={"first": 0, "hammer": 1}.get(fold(first.record.text("first/hammer"))),
    )
