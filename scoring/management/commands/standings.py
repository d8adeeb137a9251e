import json
from typing import Any

from django.core.management.base import CommandParser

from scoring.cards import CardPool, read_cards
from scoring.engine.criteria import CRITERIA, UnknownCriterion, criteria_named
from scoring.engine.standings import Standings
from tournaments.errors import Refusal
from tournaments.management.base import PlainCommand
from tournaments.sheets import Source
from tournaments.sheets.arguments import add_reader_arguments, reader_options


class Command(PlainCommand):
    help = "Work out standings and disputes from transcribed cards, with no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("cards", help="a file in Crokinole Reference's Matches layout")
        parser.add_argument(
            "--tiebreaks",
            default="points,head_to_head,twenties",
            help=f"criteria in order, from: {', '.join(CRITERIA)} (default: %(default)s)",
        )
        parser.add_argument("--event", default="", help="words that pick one event from a file of several")
        parser.add_argument("--json", action="store_true", help="print JSON")
        add_reader_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        tiebreaks = [key.strip().lower() for key in options["tiebreaks"].split(",")]
        try:
            criteria_named(tiebreaks)
        except UnknownCriterion as error:
            raise Refusal(f"--tiebreaks: {error}") from None
        cards = read_cards(Source.from_path(options["cards"], reader_options(options)), options["event"])

        for note in cards.notes:
            self.stderr.write(f"Note: {note}", str)
        for fault in cards.faults:
            self.stderr.write(f"Warning: {fault}", self.style.WARNING)
        tables = [(pool, pool.standings(tiebreaks)) for pool in cards.pools]
        if options["json"]:
            warnings = [
                {"row": each.row, "column": each.column, "cause": each.cause} for each in cards.faults
            ]
            pools = [_as_json(pool, table) for pool, table in tables]
            self.stdout.write(json.dumps({"pools": pools, "warnings": warnings}, indent=1))
        else:
            self.stdout.write("\n\n".join(_as_text(pool, table) for pool, table in tables))


def _as_json(pool: CardPool, table: Standings[str]) -> dict[str, Any]:
    return {
        "event": str(pool.event),
        "stage": pool.stage,
        "pool": pool.name,
        "standings": [
            {
                "rank": row.rank,
                "name": row.entrant,
                "games": row.games,
                "points": row.points,
                "twenties": row.twenties,
                "match_points": row.match_points,
                "tie": row.tie,
            }
            for row in table.rows
        ],
        "disputes": [{"game": game.number, "names": game.names, "rows": game.rows} for game in pool.disputes],
    }


def _as_text(pool: CardPool, table: Standings[str]) -> str:
    width = max(len("Name"), *(len(row.entrant) for row in table.rows))
    lines = [
        ", ".join(filter(None, [str(pool.event), pool.stage, pool.name and f"pool {pool.name}"])),
        f"Rank  {'Name':{width}}  Games  Points   20s" + "  Match points" * table.counts_match_points,
    ]
    for row in table.rows:
        scaled = f"{row.scaled_points_text} points over {table.scaled_to} games." if row.is_scaled else ""
        figures = f"{row.rank:4}  {row.entrant:{width}}  {row.games:5}  {row.points:6}  {row.twenties:4}"
        figures += f"  {row.match_points:12}" * table.counts_match_points
        lines.append("  ".join(filter(None, [figures, scaled, row.tie])))
    for game in pool.disputes:
        where = " and ".join(map(str, game.rows))
        lines.append(
            f"Disputed, and not counted: game {game.number}, {' v '.join(game.names)} (rows {where})"
        )
    return "\n".join(lines)
