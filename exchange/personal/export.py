"""Everything that is held about a player, as JSON to hand to them."""

import json
from typing import Any

from django.forms.models import model_to_dict
from django.utils.translation import gettext as _

from exchange.personal.traces import (
    Mentions,
    mentions_of,
    past_names,
    past_results,
    texts_with,
)
from play.placings.results import placings
from scoring.services.sides import GameSide
from seeding.models import NameMatch
from tournaments.entries.services.players import entries_of
from tournaments.models import Entrant, Game, Player
from tournaments.sign_ups.personal import sign_up_data


def personal_data(player: Player) -> bytes:
    hidden = player.organisation.players.filter(hidden=True).exclude(name=player.name)
    withheld = Mentions(hidden.values_list("name", flat=True), [player.name])
    document = {
        "player": model_to_dict(player, exclude=["id", "organisation"]),
        "entries": [_entry(entrant, player) for entrant in entries_of(player)],
        **sign_up_data(player),
        "in_entry_lists": list(player.listings.values("sheet__tournament__name", "said")),
        "past_results": [
            {
                "event": str(row.past_event),
                **model_to_dict(row, exclude=["id", "past_event", "name", "partner"]),
            }
            for row in past_results(player, past_names(player)).select_related("past_event")
        ],
        "other_names": list(
            NameMatch.objects.filter(player=player, same=True).values_list("past_name", flat=True)
        ),
        "mentions": [
            {"in": str(row.model._meta.verbose_name), "text": withheld.replace(text, _("Name withheld"))}
            for row, _field, text, _mentions in texts_with(mentions_of(player))
        ],
    }
    return json.dumps(document, ensure_ascii=False, indent=1, default=str).encode()


def _entry(entrant: Entrant, player: Player) -> dict[str, Any]:
    event = entrant.event
    games = Game.objects.of(entrant).with_names().select_related("pool__stage", "result")
    return {
        "tournament": event.tournament.name,
        "date": event.tournament.date,
        "event": event.name,
        "partner": next((each.public_name for each in entrant.players if each != player), None),
        **model_to_dict(entrant, exclude=["id", "event", "player", "partner", "as_strong_as"]),
        "place": next((each.place for each in placings(event) if each.entrant == entrant), None),
        "seats": list(
            entrant.seats.values("pool__stage__name", "pool__name", "table", "moves", "tier", "rating")
        ),
        "games": [
            _game(GameSide(game, entrant))
            for game in games.order_by("pool__stage__position", "match_id", "number")
        ],
    }


def _game(line: GameSide) -> dict[str, Any]:
    return {
        "stage": line.stage.name,
        "game": line.game.number,
        "opponent": " / ".join(each.public_name for each in line.opponents) or None,
        "score": line.score and line.score.as_json(),
    }
