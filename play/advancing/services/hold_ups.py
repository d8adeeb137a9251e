"""What must be settled before a stage is drawn or an event is finished."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from play.schedules.swiss import games_paired
from tournaments.errors import Refusal
from tournaments.line_ups import side_names
from tournaments.messages import Message, MessageType
from tournaments.models import Entrant, Game, Stage

MOST_NAMED = 5

WENT_ON = MessageType("missing.went_on", "Went on without %(games)s: %(reason)s")
MISSING = MessageType("missing.results", "%(results)s", separator="; ")
GAME = MessageType("missing.game", "game %(number)s, %(a)s v %(b)s")
CARD = MessageType("missing.card", "the 20s on the card of %(name)s")
MORE = MessageType("missing.more", "and %(count)s more")


def require_all_paired(stage: Stage) -> None:
    if stage.is_paired_by_game and games_paired(stage) < (stage.games or 0):
        message = _("%(stage)s has games still to be paired. Play them, or finish it early under Changes.")
        raise Refusal(message % {"stage": stage})


def require_results(games: Sequence[Game], cards: Sequence[Entrant], reason: str) -> None:
    """`cards` are those of entrants whose 20s are not in, although their opponents' cards gave the points."""
    if (games or cards) and not reason.strip():
        message = _(
            "These results are missing or disputed: %(games)s. Settle them, or give a reason to go on."
        )
        raise Refusal(message % {"games": _named(games, cards)}, field="reason")


def went_on_without(games: Sequence[Game], cards: Sequence[Entrant], reason: str) -> list[Message]:
    """For the log. Empty if nothing was missing."""
    return [WENT_ON(games=_named(games, cards), reason=reason.strip())] if games or cards else []


def require_shootouts(ties: list[list[Entrant]]) -> None:
    if ties:
        message = _("A shootout or a coin toss must first separate %(names)s.")
        raise Refusal(message % {"names": "; ".join(", ".join(map(str, tie)) for tie in ties)})


def _named(games: Sequence[Game], cards: Sequence[Entrant]) -> Message:
    names = [
        GAME(number=game.number, a=side_names(game)[0], b=side_names(game)[1]) for game in games[:MOST_NAMED]
    ]
    names = [*names, *(CARD(name=entrant) for entrant in cards)][:MOST_NAMED]
    more = len(games) + len(cards) - len(names)
    return MISSING(results=[*names, MORE(count=more)] if more else names)
