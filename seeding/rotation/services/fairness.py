"""How fair a rotation's seats are: everyone's schedule, and the draw beside other methods."""

import csv
import io
from dataclasses import dataclass
from itertools import count
from statistics import fmean, pstdev

from scoring.models import Result
from seeding.rotation.engine.balance.strengths import estimate_strengths
from seeding.rotation.engine.contenders import Contender
from seeding.rotation.engine.fairness import Typical, difficulties, played_difficulties, typical_draw
from seeding.rotation.engine.rotation import FirstSeat, tables_for
from seeding.rotation.services.seat_plans import SeatPlan
from tournaments.models import Seat

# One game says nothing about an opponent, since the game against oneself is left out.
_GAMES_TO_JUDGE_BY = 3


@dataclass(frozen=True)
class Schedule:
    seat: Seat
    place: FirstSeat
    # Game by game, with None for a bye.
    opponents: tuple[Seat | None, ...]
    # The opponents' mean strength, which is their mean rating where there are ratings.
    difficulty: float | None
    # The opponents' points a game against others.
    played: float | None


@dataclass(frozen=True)
class Fairness:
    plan: SeatPlan
    # By entrant's number.
    schedules: list[Schedule]
    # Whether strengths are ratings, and not worked out from a ranking or from tiers.
    rated: bool
    mean_strength: float
    # Empty if nothing tells the entrants apart, or every draw would be alike.
    others: dict[str, Typical]

    @property
    def difficulties(self) -> list[float]:
        return sorted(each.difficulty for each in self.schedules if each.difficulty is not None)

    @property
    def spread(self) -> float:
        return pstdev(self.difficulties or [0.0])


def _played(plan: SeatPlan) -> dict[int, float]:
    results = Result.objects.filter(game__pool=plan.pool, game__retired=False, finished=True)
    games = [
        (each.game.side_a_id, each.game.side_b_id, each.points_a, each.points_b)
        for each in results.select_related("game")
        if each.game.side_a_id and each.game.side_b_id and not each.score.forfeit
    ]
    enough = len(games) >= _GAMES_TO_JUDGE_BY * (len(plan.seats) // 2)
    return played_difficulties(games) if enough else {}


def _other_methods(plan: SeatPlan, field: list[Contender], strengths: dict[int, float]) -> dict[str, Typical]:
    rotation = plan.rotation.with_tables(tables_for(len(field)))
    if len(set(strengths.values())) < 2 or rotation.games < 1:
        return {}
    values = tuple(strengths[each.key] for each in field)
    return {
        method: typical_draw(tuple(field), values, rotation, method, plan.draw.pattern)
        for method in ("random", "wcc")
    }


def assess_fairness(plan: SeatPlan) -> Fairness:
    """By the ratings and tiers that the draw used, and the seats as they now are."""
    seated = set(plan.seating.values())
    by_number = sorted(plan.seats, key=lambda seat: seat.entrant.number)
    seats = {seat.entrant_id: seat for seat in by_number if seat.entrant_id in seated}
    given = {row["entrant"]: row for row in plan.draw.field}
    field = []
    for key, seat in seats.items():
        row = given.get(key, {})
        field.append(Contender(key, rating=seat.rating, rank=row.get("rank"), tier=row.get("tier")))
    strengths = estimate_strengths(field, {key: seat.tier for key, seat in seats.items()})
    others = _other_methods(plan, field, strengths)
    on_paper = difficulties(plan.rotation, plan.seating, strengths) if others else {}
    played = _played(plan)
    at = {place: seats[key] for place, key in plan.seating.items()}
    places = {key: place for place, key in plan.seating.items()}
    schedules = [
        Schedule(
            seat,
            places[key],
            tuple(map(at.get, plan.rotation.facing(places[key]))),
            on_paper.get(key),
            played.get(key),
        )
        for key, seat in seats.items()
    ]
    rated = len({each.rating for each in field} - {None}) > 1
    return Fairness(plan, schedules, rated, fmean(strengths.values() or [0.0]), others)


def field_as_csv(plan: SeatPlan) -> str:
    """What the draw was given, as a file for the `seat` command. It names no person, family or club."""
    groups: dict[str, str] = {}
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["number", "name", "rating", "rank", "tier", "table", "moves", "apart"])
    numbers = dict(plan.stage.event.entrants.values_list("pk", "number"))
    # Someone whose entry has been deleted since was in the draw all the same.
    spare = count(max(numbers.values(), default=0) + 1)
    for row in plan.draw.field:
        number = numbers.get(row["entrant"]) or next(spare)
        apart = [groups.setdefault(name, f"group {len(groups) + 1}") for name in row["apart"]]
        standing = [row["rating"], row["rank"], row["tier"]]
        pin = row["pin"] or (None, None)
        writer.writerow([number, f"Entrant {number}", *standing, *pin, "; ".join(apart)])
    return text.getvalue()
