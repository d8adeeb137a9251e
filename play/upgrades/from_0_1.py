"""Version 0.1.0 stored what each decision led to. This works out the decisions.

A migration and the reader of archives both call it, on rows as an archive holds them. It must go on giving
the same answers, so it imports nothing of the product's. No game, seat or result is altered.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from play.upgrades.from_0_1_draws import Add, Row, StageRows, add_draws

Tables = dict[str, list[Row]]

_POLICY = "Withdrawal policy"


def add_facts(tables: Tables) -> None:
    """Adds the tables of `play`, takes away those that they replace, and rewrites the fields that changed."""
    for report in tables.get("scoring.report", ()):
        by_policy = (
            report["actor"] == _POLICY
            and report["kind"] in ("forfeit", "clearing")
            and not report.get("user")
        )
        report["source"] = (
            "player"
            if report["player"]
            else "tablet"
            if report["device"]
            else "policy"
            if by_policy
            else "person"
        )

    def add(label: str, /, **fields: Any) -> Row:
        rows = tables.setdefault(f"play.{label}", [])
        rows.append({"id": len(rows) + 1, **fields})
        return rows[-1]

    entrants = _by(tables.get("tournaments.entrant", ()), "event")
    stages = _stages_by_event(tables, entrants)
    for event in tables.get("tournaments.event", ()):
        own = stages[event["id"]]
        for stage in own:
            add_draws(stage, add)
        drawn = [stage for stage in own if stage.draw]
        for entrant in entrants[event["id"]]:
            _add_departure(entrant, drawn, add)
        _add_table_rules(event, entrants[event["id"]], drawn, add)
        if in_format := [stage for stage in own if not stage.row["removed"]]:
            _add_finish(in_format[-1], add)


def _by(rows: Iterable[Row], key: str) -> dict[Any, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[key]].append(row)
    return groups


def _stages_by_event(tables: Tables, entrants: dict[Any, list[Row]]) -> dict[Any, list[StageRows]]:
    pools, seat_draws = (
        _by(tables.get(label, ()), "stage") for label in ("tournaments.pool", "seeding.seatdraw")
    )
    seats, games = (_by(tables.get(f"tournaments.{name}", ()), "pool") for name in ("seat", "game"))
    repairs, stage_draws = (
        _by(tables.pop(f"seeding.{name}", ()), "stage") for name in ("seatrepair", "stagedraw")
    )
    timetables = {row["pool"]: row["pairings"] for row in tables.pop("seeding.timetable", ())}
    finished = {str(row["game"]): row["finished"] for row in tables.get("scoring.result", ())}
    found = defaultdict(list)
    for stage in sorted(tables.get("tournaments.stage", ()), key=lambda row: row["position"]):
        own = sorted(pools[stage["id"]], key=lambda row: row["position"])
        rows = StageRows(
            stage,
            ids={each["number"]: each["id"] for each in entrants[stage["event"]]},
            pools=own,
            seats={
                pool["id"]: sorted(seats[pool["id"]], key=lambda row: (row["position"], row["id"]))
                for pool in own
            },
            games=[
                game | {"finished": finished.get(str(game["id"]))}
                for pool in own
                for game in games[pool["id"]]
            ],
            timetables=timetables,
            seat_draw=next(iter(seat_draws[stage["id"]]), None),
            stage_draw=next(iter(stage_draws[stage["id"]]), None),
            repairs=sorted(repairs[stage["id"]], key=lambda row: row["id"]),
        )
        found[stage["event"]].append(rows)
    return found


def _games_of(stage: StageRows, entrant: int) -> list[Row]:
    return [game for game in stage.games if entrant in (game["side_a"], game["side_b"])]


def _add_departure(entrant: Row, stages: list[StageRows], add: Add) -> None:
    if entrant["status"] not in ("withdrawn", "disqualified"):
        return
    seats = [
        (stage, seat) for stage in stages for seat in stage.all_seats if seat["entrant"] == entrant["id"]
    ]
    if not seats and entrant["status"] == "withdrawn":
        return
    position, after_game, played = 0, 0, []
    for stage, seat in seats:
        own, position, after_game = _games_of(stage, entrant["id"]), stage.row["position"], seat["last_game"]
        if stage.row["status"] == "finished" and not seat["left"]:
            position += 1
            played += [game for game in own if not game["retired"]]
        elif stage.row["kind"] == "knockout":
            played += [game for game in own if game["finished"] and not game["retired"]]
        else:
            played += [game for game in own if game["number"] <= after_game]
    add(
        "departure",
        entrant=entrant["id"],
        disqualified=entrant["status"] == "disqualified",
        stage_position=position,
        after_game=after_game,
        played=[str(game["id"]) for game in played],
    )


def _add_table_rules(event: Row, entrants: list[Row], stages: list[StageRows], add: Add) -> None:
    """The game from which a rule applied was not stored. It follows the last that breaks the rule."""
    stage = next((each for each in reversed(stages) if each.row["status"] == "published"), None)
    games = [
        game
        for game in (stage.games if stage else ())
        if game["side_a"] and game["side_b"] and game["table"] and not (game["retired"] or game["match"])
    ]
    fixed = {each["id"]: each["fixed_table"] for each in entrants if each["fixed_table"]}

    def add_rule(table: int, entrant: int | None, breaches: Iterable[Row]) -> None:
        from_game = max((game["number"] for game in breaches), default=0) + 1
        draw = stage.draw["id"] if stage and stage.draw else None
        add("tablerule", event=event["id"], table=table, entrant=entrant, draw=draw, from_game=from_game)

    for table in event["closed_tables"]:
        add_rule(table, None, (game for game in games if game["table"] == table))
    for entrant, table in fixed.items():
        own = (game for game in games if entrant in (game["side_a"], game["side_b"]))
        add_rule(
            table, entrant, (g for g in own if g["table"] not in map(fixed.get, (g["side_a"], g["side_b"])))
        )


def _add_finish(stage: StageRows, add: Add) -> None:
    if stage.draw and stage.row["status"] == "finished":
        stage.row["declared_final"] = True
        missing = (game for game in stage.games if not (game["retired"] or game["finished"]))
        add("finish", draw=stage.draw["id"], waived=[str(game["id"]) for game in missing])
