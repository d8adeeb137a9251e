import datetime
import json
import secrets
from argparse import ArgumentTypeError
from dataclasses import dataclass, field, replace
from typing import Any

from django.core.management.base import CommandParser

from seeding.ratings.services.file_ratings import rate_from_file
from seeding.ratings.services.nca_files import history_source
from seeding.rotation.engine.contenders import Contender
from seeding.rotation.engine.draw import DEFAULT_METHOD, METHODS, Draw, draw
from seeding.rotation.engine.draw_notes import count_exceptions, skip_notes
from seeding.rotation.engine.fairness import spread
from seeding.rotation.engine.patterns import DEFAULT_PATTERN, PATTERNS, STARTS
from seeding.rotation.engine.repair import Move, repair
from seeding.rotation.engine.rotation import COLOURS, FirstSeat, SeatingError
from seeding.rotation.services.seat_files import read_absent, read_field
from tournaments.errors import Refusal
from tournaments.management.base import PlainCommand
from tournaments.sheets import ReadOptions, Source
from tournaments.sheets.arguments import add_reader_arguments, reader_options


@dataclass
class Answer:
    seed: int
    method: str
    entrants: dict[int, Contender]
    drawn: Draw
    moves: tuple[Move, ...] = ()
    reasons: dict[int, str] = field(default_factory=dict)

    @property
    def spread(self) -> float | None:
        """Only when everyone has a rating."""
        ratings = {key: each.rating for key, each in self.entrants.items() if each.rating is not None}
        if not ratings.keys() >= set(self.drawn.seating.values()):
            return None
        return spread(self.drawn.rotation, self.drawn.seating, ratings)

    def label(self, key: int | None) -> str:
        return "(empty)" if key is None else f"{self.entrants[key].name} (#{key})"


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise ArgumentTypeError(f"“{text}” is not a date such as 2027-06-05") from None


class Command(PlainCommand):
    help = "Draw the seats of an up/down rotation from an entry list, with no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "entrants", help="names, and optionally number, rating, rank, tier, apart, and table with moves"
        )
        parser.add_argument("--games", type=int, required=True, metavar="N")
        parser.add_argument("--method", choices=METHODS, default=DEFAULT_METHOD, help="default: %(default)s")
        parser.add_argument(
            "--pattern", choices=list(PATTERNS), default=DEFAULT_PATTERN, help="default: %(default)s"
        )
        parser.add_argument("--start", choices=STARTS, default="best", help="where the pattern starts")
        parser.add_argument("--no-skip", action="store_true", help="let a small field have rematches instead")
        parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same draw")
        parser.add_argument("--absent", metavar="FILE", help="no-shows by name or number, one a line")
        parser.add_argument(
            "--history", metavar="RESULTS", help="past results, or a folder of the NCA's data"
        )
        parser.add_argument("--on", type=_date, metavar="DATE", help="use only results before this date")
        parser.add_argument("--clubs-apart", action="store_true", help="keep members of one club apart")
        parser.add_argument("--json", action="store_true", help="print JSON")
        add_reader_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["history"]) != bool(options["on"]):
            raise Refusal("--history and --on go together. Give both.")
        try:
            answer = self._seat(options)
        except SeatingError as error:
            raise Refusal(f"{options['entrants']}: {error}") from None
        self.stdout.write(json.dumps(_as_json(answer), indent=1) if options["json"] else _as_text(answer))

    def _seat(self, options: dict[str, Any]) -> Answer:
        reading = reader_options(options)
        # The other options describe the layout of the entry list alone.
        others = ReadOptions(encoding=reading.encoding, dates=reading.dates)
        source = Source.from_path(options["entrants"], reading)
        contenders, notes = read_field(source, clubs_apart=options["clubs_apart"])
        absent = options["absent"] and read_absent(Source.from_path(options["absent"], others), contenders)
        reasons: dict[int, str] = {}
        if options["history"]:
            history = history_source(options["history"], others)
            contenders, reasons, history_notes = rate_from_file(contenders, history, options["on"])
            notes += history_notes
        for note in notes:
            self.stderr.write(f"Note: {note}", str)

        seed = secrets.randbelow(1_000_000) if options["seed"] is None else options["seed"]
        how = {"method": options["method"], "pattern": options["pattern"]}
        drawn = draw(
            contenders,
            options["games"],
            seed=seed,
            start=options["start"],
            may_skip=not options["no_skip"],
            **how,
        )
        answer = Answer(seed, options["method"], {each.key: each for each in contenders}, drawn, (), reasons)
        return _repaired(answer, absent, options["pattern"]) if absent else answer


def _repaired(answer: Answer, absent: set[int], pattern: str) -> Answer:
    drawn = answer.drawn
    tiered = [replace(each, tier=drawn.tiers[key]) for key, each in answer.entrants.items()]
    after = repair(drawn.rotation, drawn.seating, tiered, absent, method=answer.method, pattern=pattern)
    notes = [note for note in drawn.notes if note.code == "overflow"]
    notes += [*after.notes, *skip_notes(after.rotation)]
    if answer.method != "random":
        notes += count_exceptions(after.seating, drawn.tiers, after.rotation, pattern).notes
    repaired = Draw(after.rotation, after.seating, drawn.tiers, tuple(dict.fromkeys(notes)))
    return replace(answer, drawn=repaired, moves=after.moves)


def _as_json(answer: Answer) -> dict[str, Any]:
    drawn = answer.drawn
    names: dict[int | None, str] = {key: each.name for key, each in answer.entrants.items()}
    return {
        "tables": drawn.rotation.tables,
        "method": answer.method,
        "seed": answer.seed,
        "skip_after": drawn.rotation.skip_after,
        "spread": answer.spread,
        "notes": [{"code": note.code, "text": note.text, "numbers": note.keys} for note in drawn.notes],
        "moves": [
            {
                "number": move.key,
                "name": names[move.key],
                "from": move.origin and move.origin._asdict(),
                "to": move.destination._asdict(),
            }
            for move in answer.moves
        ],
        "seats": [
            {
                "number": key,
                "name": names[key],
                **place._asdict(),
                "tier": drawn.tiers[key],
                "rating": answer.entrants[key].rating,
                **({"reason": answer.reasons[key]} if answer.reasons else {}),
            }
            for place, key in drawn.seating.items()
        ],
        "games": [
            {
                "game": meeting.game,
                "table": meeting.table,
                "up": names.get(meeting.up),
                "down": names.get(meeting.down),
                "up_number": meeting.up,
                "down_number": meeting.down,
                "first_shot": meeting.first_shot,
            }
            for meeting in drawn.rotation.schedule(drawn.seating)
        ],
    }


def _as_text(answer: Answer) -> str:
    drawn, rotation = answer.drawn, answer.drawn.rotation

    def cell(place: FirstSeat) -> str:
        key = drawn.seating.get(place)
        tier = key is not None and drawn.tiers[key]
        return answer.label(key) + (f"  Tier {tier}" if tier else "")

    rows = [("Table", "Moves up", "Moves down")]
    for table in range(1, rotation.tables + 1):
        up, down = (cell(FirstSeat(table, moves)) for moves in COLOURS)
        rows.append((str(table), up, down))
    width = max(len(up) for _, up, _ in rows)
    heading = (
        f"Entrants: {len(drawn.seating)}. Tables: {rotation.tables}. Games: {rotation.games}. "
        f"Method: {answer.method}. Seed: {answer.seed}."
    )
    if (figure := answer.spread) is not None:
        heading += f" Spread of opponents' ratings: {figure:.3g}."
    sections = [
        [heading],
        [f"{table:>5}  {up:{width}}  {down}" for table, up, down in rows],
        [f"{answer.label(move.key)}: {move.origin} to {move.destination}" for move in answer.moves],
        [note.text for note in drawn.notes],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)
