"""Crokinole Match Notation 1.0, as a batch. Its "match" is our game, and its "game" is our round."""

import datetime as dt
import json
from dataclasses import asdict
from typing import Any

from exchange.exports.editions import Edition
from scoring.engine.scores import Round, Score
from scoring.models import Result
from scoring.services.games import final_result, match_rule_of, rules_for
from tournaments.models import Event, Game, Side, Stage

_LONGEST_TOURNAMENT = dt.timedelta(days=3)
_NOON = dt.time(12)


def batch(edition: Edition) -> bytes:
    event, tournament = edition.event, edition.event.tournament
    about = {"name": f"{tournament}: {event}", "type": "practice" if tournament.practice else "tournament"}
    document = {
        "cmn": "1.0",
        "batch": True,
        "event": {**about, **({"venue": tournament.venue} if tournament.venue else {})},
        "source": {"app": "twenties"},
        "matches": [
            {"id": str(game.pk), "match": _match(edition, stage, game, result)}
            for stage in edition.stages
            for game in edition.games(stage)
            if (result := final_result(game))
        ],
    }
    return json.dumps(document, ensure_ascii=False, indent=1).encode()


def _match(edition: Edition, stage: Stage, game: Game, result: Result) -> dict[str, Any]:
    score, rules = result.score, rules_for(game, stage)
    length = {"type": "first_to", "target": rules.target} if rules.target else None
    return {
        "date": f"{_played_at(edition.event, result).astimezone(dt.UTC):%Y-%m-%dT%H:%M:%SZ}",
        "format": Event.Category.DOUBLES.value if len(game.entrant_ids) > 2 else edition.event.category,
        "teams": [{"players": _players(edition, side, game)} for side in game.line_up_ids],
        "gameFormat": length or {"type": "fixed", "count": rules.rounds},
        "games": [
            _round(each, index, game.first_shot) for index, each in enumerate(score.rounds) if each.played
        ],
        "winner": score.winner,
        # The notation allows extra fields. Without these, a game entered as totals would have no score.
        "stage": stage.name,
        "points": score.points,
        **_twenties(score),
        **({"forfeit": True} if score.forfeit else {}),
        **({"shootout": True} if score.shootout else {}),
        **({"matchRule": asdict(rule)} if (rule := match_rule_of(game)) else {}),
    }


def _players(edition: Edition, side: tuple[int, ...], game: Game) -> list[dict[str, str]]:
    """A doubles team must have two, even a stand-in or a lone player who shoots for both."""
    names = [name for each in side for name in edition.players[each]]
    is_doubles = edition.event.is_doubles or len(game.entrant_ids) > 2
    return [{"name": name} for name in ((names * 2)[:2] if is_doubles else names)]


def _played_at(event: Event, result: Result) -> dt.datetime:
    """When the result came in, unless that was on another day than the tournament's."""
    start = event.starts_at or dt.datetime.combine(event.tournament.date, _NOON, event.tournament.zone)
    return result.report.at if abs(result.report.at - start) < _LONGEST_TOURNAMENT else start


def _round(played: Round, index: int, first_shot: str) -> dict[str, Any]:
    # The notation's `hammer` is the side that shot first, and the sides take turns at that.
    hammer = {"hammer": (Side.values.index(first_shot) + index) % 2} if first_shot else {}
    return {"winner": Score(played.points).winner, **hammer, **_twenties(played)}


def _twenties(scored: Score | Round) -> dict[str, Any]:
    return {} if None in scored.twenties else {"twenties": scored.twenties}
