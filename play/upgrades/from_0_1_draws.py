"""The part of `from_0_1` that works out one stage's draw, with its latecomers and its early finish."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Row = dict[str, Any]
#: Adds a row to one of the tables of `play`, and returns it with its id.
Add = Callable[..., Row]

_OF_A_PLACE = ("table", "moves", "pinned", "tier", "rating", "moved_from_table", "moved_from_moves")


@dataclass
class StageRows:
    row: Row
    # Draws knew entrants by number.
    ids: dict[int, int]
    pools: list[Row]
    # By the pool's id, as are the timetables.
    seats: dict[int, list[Row]]
    games: list[Row]
    timetables: dict[int, list[list[Any]]]
    seat_draw: Row | None
    stage_draw: Row | None
    repairs: list[Row]
    # Its latest version, once `add_draws` has found that it has one.
    draw: Row | None = None

    @property
    def all_seats(self) -> list[Row]:
        return [seat for seats in self.seats.values() for seat in seats]

    def known(self, numbers: list[int]) -> list[int]:
        return [self.ids[number] for number in numbers if number in self.ids]


def add_draws(stage: StageRows, add: Add) -> None:
    row, intended = stage.row, stage.row.pop("games_intended")
    games = intended if row["finished_early"] else row["games"]
    asked_for = (stage.seat_draw or stage.stage_draw) if row["status"] != "planned" else None
    row["plan"] = {**row["plan"], "games": asked_for["games"] if asked_for else games}
    if row["kind"] == "swiss":
        # These were accepted and ignored, so the stage was always one pool.
        ignored = ("pools", "pool_size", "fill", "flights")
        row["plan"] = {key: value for key, value in row["plan"].items() if key not in ignored}
    if stage.seat_draw:
        _add_rotation(stage, stage.seat_draw, add)
    elif row["status"] != "planned" or stage.stage_draw:
        _add_pools(stage, games, add)
    if stage.draw and row["finished_early"]:
        add("stop", draw=stage.draw["id"], after_game=row["games"])


def _is_late(seat: Row) -> bool:
    return bool(seat["joined_late"] or seat["games_missed"])


def _pool(pool: Row, tables: list[int], seats: list[Row], late: set[int], **more: Any) -> Row:
    places = [
        {name: seat[name] for name in ("entrant", *_OF_A_PLACE)}
        | {"seed": None, "late": seat["entrant"] in late, "taken_over": seat.get("taken_over", False)}
        for seat in seats
    ]
    return {
        "name": pool["name"],
        "tables": tables,
        "places": places,
        "games": [],
        "pattern": ["", None, False],
        **more,
    }


def _add_arrival(seat: Row, draw: Row, position: int, add: Add) -> None:
    place = {name: seat[name] for name in ("entrant", "table", "moves", "rating")}
    add("arrival", draw=draw["id"], pool_position=position, from_game=seat["games_missed"] + 1, **place)


def _add_rotation(stage: StageRows, seat_draw: Row, add: Add) -> None:
    seat_draw["apart"] = [stage.known(group) for group in seat_draw["apart"]]
    for each in seat_draw["field"]:
        each["entrant"] = stage.ids.get(each.pop("number"))
    pool, is_private = stage.pools[0], stage.row["status"] == "drawn"
    if is_private and not (stage.repairs or stage.row["finished_early"]):
        return
    # Each repair held the seats as they were before it.
    states = [
        (
            each["tables_before"],
            [
                seat | {"entrant": stage.ids[seat["number"]]}
                for seat in each["seats_before"]
                if seat["number"] in stage.ids
            ],
        )
        for each in stage.repairs
    ]
    states.append((pool["tables"], stage.seats[pool["id"]]))
    late = {seat["entrant"] for seat in states[-1][1] if _is_late(seat)}

    def add_version(cause: str, tables: list[int], seats: list[Row], gone: list[int]) -> Row:
        fields = {
            "seed": stage.row["seed"],
            "seat_draw": seat_draw["id"],
            "games": seat_draw["games"],
            "gone": gone,
        }
        return add(
            "draw", stage=stage.row["id"], cause=cause, pools=[_pool(pool, tables, seats, late)], **fields
        )

    stage.draw, seated = add_version("drawn", *states[0], []), set[int]()
    for repair, (tables, seats) in zip([None, *stage.repairs], states, strict=True):
        joining = [seat for seat in seats if seat["entrant"] in late - seated]
        if repair and (repair["absent"] or not joining):
            stage.draw = add_version("reseated", tables, seats, stage.known(repair["absent"]))
        for seat in joining:
            seated.add(seat["entrant"])
            _add_arrival(seat, stage.draw, 1, add)
    if is_private:
        # With no seats of its own, so that publishing takes them as they then are.
        stage.draw = add_version("taken_back", [], [], [])


def _add_pools(stage: StageRows, games: int | None, add: Add) -> None:
    row, chosen = (
        stage.row,
        stage.stage_draw or {"gone": [], "close_ranks": False, "qualified": [], "kept": []},
    )
    twice = row["kind"] == "pools" and bool(row["plan"].get("twice"))
    pools = []
    last = max((pool["position"] for pool in stage.pools if stage.seats[pool["id"]]), default=0)
    for pool in stage.pools[:last]:
        seats, timetable = stage.seats[pool["id"]], _timetable(stage, pool)
        late = {seat["entrant"] for seat in seats if _is_late(seat)}
        if late and row["kind"] == "pools":
            seats = [seat | {"taken_over": _lost_games(seat, timetable, twice=twice)} for seat in seats]
        pools.append(
            _pool(pool, pool["tables"], seats, late, games=timetable, pattern=[row["kind"], games, twice])
        )
    draw = add(
        "draw",
        stage=row["id"],
        # The choices of a draw that was undone are offered again for the next.
        revoked=row["status"] == "planned",
        seed=row["seed"],
        games=games,
        pools=pools,
        gone=stage.known(chosen["gone"]),
        close_ranks=chosen["close_ranks"],
        qualified=[stage.known(each) for each in chosen["qualified"]],
    )
    if draw["revoked"]:
        return
    stage.draw = draw
    for fingerprint in chosen["kept"]:
        add("keptbracket", draw=draw["id"], fingerprint=fingerprint)
    for pool in stage.pools:
        for seat in filter(_is_late, stage.seats[pool["id"]]):
            _add_arrival(seat, draw, pool["position"], add)


def _timetable(stage: StageRows, pool: Row) -> list[list[Any]]:
    if stage.row["kind"] == "knockout":
        return []
    # Games that came in with an import have no other plan than themselves.
    own = (game for game in stage.games if game["pool"] == pool["id"] and not game["retired"])
    stored = stage.timetables.get(pool["id"]) or sorted(
        (
            [game[name] for name in ("number", "side_a", "side_b", "table", "wave", "first_shot")]
            for game in own
        ),
        key=lambda game: (game[0], game[3] or 0),
    )
    return [
        [number, [a] if a else [], [b] if b else [], *rest[:3]] for number, a, b, *rest in stored if a or b
    ]


def _lost_games(seat: Row, timetable: list[list[Any]], *, twice: bool) -> bool:
    """Whether a latecomer was given the games of someone who had left. Anyone may sit out once a round."""
    byes = sum(a + b == [seat["entrant"]] for number, a, b, *_rest in timetable if number > seat["last_game"])
    return bool(seat["left"]) and byes > (2 if twice else 1)
