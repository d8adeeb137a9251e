"""What a score pad is told: everything ahead, so that it can go on with no network."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from scoring.models import Device, Report
from scoring.services.devices import note_games_given
from scoring.services.games import Status, rules_of, stored_rule, with_status
from tournaments.line_ups import PLACES
from tournaments.match_names import match_name
from tournaments.models import Entrant, Game, Pool, Stage, Tournament

Json = dict[str, Any]

# The pad's name for each thing that it reads of a game.
_GAME = {
    **{name: name for name in ("id", "number", "wave", "table", "first_shot", "pool", "match_id")},
    **{name: name for name in ("rule", "race_to")},
    "stage": "pool__stage",
    "match": "match__key",
    "best_of": "match__best_of",
    "score": "result__data",
    "report": "result__report__key",
}


def pad_schedule(tournament: Tournament, device: Device | None) -> Json:
    """The games at a device's tables, or at all of them, in each stage that still has scores to take."""
    missing = Game.objects.without_byes().filter(pool__stage=OuterRef("pk")).exclude(result__finished=True)
    stages = Stage.objects.public().filter(
        Q(status=Stage.Status.PUBLISHED) | Exists(missing), event__tournament=tournament
    )
    scheduled = Game.objects.filter(pool__stage__in=stages)
    if device:
        # How a match goes on depends on all its games, wherever they were played.
        at_its_tables = Q(table__range=(device.first_table, device.last_table))
        own = scheduled.filter(at_its_tables | Q(reports__device=device), match__isnull=False)
        scheduled = scheduled.filter(at_its_tables | Q(match__in=own.values("match")))
    games, byes = _games_and_byes(scheduled)
    _add_steps(games, scheduled)
    spares = _spares(games)
    if device:
        note_games_given(device, (game["id"] for game in (*games, *spares)))
    entrants = Entrant.objects.filter(
        Q(*(Q(pk__in=scheduled.values(place)) for place in PLACES), _connector=Q.OR)
    )
    in_use = stages.filter(pk__in={game["stage"] for game in games}).select_related("event")
    # A pad opens at the first that lacks scores: the morning's before the afternoon's, and stragglers last.
    by_start = in_use.order_by(F("event__starts_at").asc(nulls_last=True), "pk")
    ordered = sorted(by_start, key=lambda stage: stage.status == Stage.Status.FINISHED)
    return {
        "stages": [_stage(stage) for stage in ordered],
        "entrants": entrants_named(entrants),
        "games": games,
        "spares": spares,
        "byes": byes,
    }


def entrants_named(entrants: QuerySet[Entrant]) -> dict[int, Json]:
    return {each.pk: {"name": each.name, "number": each.number} for each in entrants}


def _games_and_byes(scheduled: QuerySet[Game]) -> tuple[list[Json], list[Json]]:
    games, byes = [], []
    for *values, side_a, side_b, partner_a, partner_b, page, status in with_status(scheduled).values_list(
        *_GAME.values(), *PLACES, "match__page", "status"
    ):
        game = dict(zip(_GAME, values, strict=True))
        game["match"] = game["match"] and str(match_name(game["match"], page=page))
        rule = stored_rule(game["rule"], game.pop("race_to"))
        game["rule"] = rule and asdict(rule)
        if status == Status.BYE:
            byes.append({"stage": game["stage"], "number": game["number"], "entrant": side_a or side_b})
            continue
        if partner_a or partner_b:
            game["partners"] = [partner_a, partner_b]
        games.append({**game, "sides": [side_a, side_b], "disputed": status == Status.DISPUTED})
    return games, byes


def _add_steps(games: list[Json], scheduled: QuerySet[Game]) -> None:
    """A pad that sends a game round by round counts on from the last step that the server has had."""
    in_play = Report.objects.filter(game__in=scheduled.exclude(result__finished=True), data__has_key="step")
    steps: dict[UUID, int] = {}
    for game_id, step in in_play.values_list("game", "data__step"):
        steps[game_id] = max(step, steps.get(game_id, 0))
    for game in (each for each in games if each["id"] in steps):
        game["step"] = steps[game["id"]]


def _spares(games: list[Json]) -> list[Json]:
    """The games that undecided matches may yet need. Each would follow its match's last, at that table."""
    last = {game["match_id"]: game for game in games if (game["best_of"] or 1) > 1}
    spares = Game.with_retired.filter(
        retired=True, match__in=last, match__winner=None, side_a=F("match__side_a"), side_b=F("match__side_b")
    )
    unplayed = {"first_shot": "", "score": None, "report": None, "disputed": False, "step": 0}
    return [{**last[each.match_id], **unplayed, "id": each.pk, "number": each.number} for each in spares]


def _stage(stage: Stage) -> Json:
    event = stage.event
    colours = [
        {"colour": event.colour(moves).value, "label": f"{event.colour(moves).label} {arrow}"}
        for moves, arrow in (("up", "↑"), ("down", "↓"))
    ]
    drawn = Pool.objects.filter(stage=stage, seats__isnull=False)
    flights = dict(drawn.values_list("pk", "name")) if stage.has_brackets else {}
    return {
        "id": stage.pk,
        "event": event.pk,
        "name": f"{event.name} · {stage.name}",
        "locked": stage.locked,
        "flights": flights if len(flights) > 1 else {},
        "colours": colours if stage.has_colours else None,
        "rules": asdict(rules_of(stage)),
    }
