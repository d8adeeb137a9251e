"""A slow and plain ranking, from the ledger and the manual. It shares no code with the product."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from play.models import Arrival
from scoring.models import Report
from tournaments.models import Game, Seat


@dataclass
class Played:
    number: int
    # Both are empty for a bye.
    partners: list[int]
    opponents: list[int]
    # None until it has a final score.
    points: int | None = None
    against: int | None = None
    twenties: int = 0
    by_policy: bool = False


def games_by_entrant(pool):
    accepted = Report.objects.filter(game__pool=pool, outcome="accepted").order_by("id")
    latest = {report.game_id: report for report in accepted}
    found = {seat.entrant_id: [] for seat in pool.seats.all()}
    for game in Game.objects.filter(pool=pool):
        sides = [
            [each for each in side if each]
            for side in ((game.side_a_id, game.partner_a_id), (game.side_b_id, game.partner_b_id))
        ]
        report = latest.get(game.pk)
        for side, line_up in enumerate(sides):
            for entrant in line_up:
                played = Played(game.number, [each for each in line_up if each != entrant], sides[1 - side])
                if report and report.score and report.score.finished:
                    played.points, played.against = report.score.points[side], report.score.points[1 - side]
                    played.twenties, played.by_policy = (
                        report.score.twenties[side] or 0,
                        report.source == "policy",
                    )
                found[entrant].append(played)
    return found


def must_lose_rank(pool, entrant, games):
    """True, False, or None where it turns on whether what they missed was a bye."""
    if entrant.stand_in or entrant.status == "confirmed":
        return entrant.stand_in
    if entrant.status == "disqualified":
        return not Seat.objects.filter(
            entrant=entrant, pool__stage__position__gt=pool.stage.position
        ).exists()
    numbers = [game.number for own in games.values() for game in own]
    last = pool.stage.games if pool.stage.is_paired_by_game else max(numbers, default=0)
    own = [game for game in games[entrant.pk] if game.opponents and not game.by_policy]
    missed = [n for n in range(1, last + 1) if n > max((game.number for game in own), default=0)]
    late_by = _late_by(pool)[entrant.pk]
    missed = [n for n in missed if n > late_by]
    others = pool.seats.exclude(entrant=entrant)
    idle = len(games) % pool.stage.entrants_at_a_table + others.exclude(entrant__status="confirmed").count()
    idle += (
        others.filter(joined_late=True).count()
        + 2 * (len(pool.tables) - len(games) // 2) * pool.stage.has_colours
    )
    return False if not missed and own else True if len(missed) > idle else None


def _late_by(pool):
    arrivals = Arrival.objects.filter(draw__stage=pool.stage, draw__revoked=False, revoked=False)
    return Counter({each.entrant_id: each.from_game - 1 for each in arrivals})


def ranks(pool, games, unranked):
    """By entrant's id, as if the stage ended now. `unranked` are stand-ins, and those who lost their rank."""
    stage, late_by = pool.stage, _late_by(pool)
    leavers = unranked - set(pool.seats.filter(entrant__stand_in=True).values_list("entrant", flat=True))

    def is_void(entrant, game):
        return stage.withdrawals == "void" and not leavers.isdisjoint(
            [entrant, *game.partners, *game.opponents]
        )

    met = {each: [g for g in own if g.opponents and not is_void(each, g)] for each, own in games.items()}
    scored = {each: [game for game in own if game.points is not None] for each, own in met.items()}
    last = max((game.number for own in games.values() for game in own), default=0)
    # A bye earns its points once play has reached it.
    reached = last if scored == met else max((g.number for own in scored.values() for g in own), default=0)
    byes = {
        each: sum(game.number <= reached for game in own if game not in met[each])
        if stage.bye_points is not None and each not in leavers
        else 0
        for each, own in games.items()
    }
    missed = {
        each: last - len(own) if stage.is_paired_by_game else min(late_by[each], last)
        for each, own in games.items()
    }

    def points(entrant):
        return sum(game.points for game in scored[entrant]) + byes[entrant] * (stage.bye_points or 0)

    def form(entrant):
        count = sum(not (game.by_policy and game.points == 0) for game in scored[entrant]) + byes[entrant]
        return Fraction(points(entrant), count or 1)

    def measure(name, entrant, level):
        own = scored[entrant]
        if name == "points":
            return Fraction(points(entrant), len(own) + byes[entrant] + missed[entrant] or 1)
        if name == "twenties":
            return Fraction(sum(game.twenties for game in own), len(own) + missed[entrant] or 1)
        if name == "opponents_points":
            opponents = [form(other) for game in own for other in game.opponents]
            return Fraction(sum(opponents), len(opponents) or 1)
        if name == "head_to_head":
            meetings = Counter(
                (one, other) for one in level for game in scored[one] for other in game.opponents
            )
            times = {meetings[one, other] for one in level for other in level if one != other}
            among = [game.points for game in own if set(game.opponents) & set(level)]
            return sum(among) if len(times) == 1 else 0
        assert name == "shootout", f"The model does not know {name}"
        places = stage.shootouts.filter(places__entrant=entrant).values_list("places__place", flat=True)
        return -(places.last() or len(games) + 1)

    groups = [[each for each in games if each not in unranked]]
    for name in stage.tiebreaks:
        values = {each: measure(name, each, level) for level in groups for each in level}
        ordered = (sorted(level, key=values.get, reverse=True) for level in groups)
        groups = [list(same) for level in ordered for _, same in groupby(level, values.get)]
    return {each: 1 + sum(map(len, groups[:index])) for index, level in enumerate(groups) for each in level}


def winner_of(match):
    """By the games alone: None if they do not decide it."""
    won = Counter(game.result.winner_id for game in match.games.filter(result__finished=True))
    return next((side for side, count in won.items() if side and count > match.best_of / 2), None)
