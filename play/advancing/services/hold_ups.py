"""What must be settled before a stage is drawn or an event is finished."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from play.schedules.swiss import games_paired, swiss_pool
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game, Stage

MOST_NAMED = 5


def require_all_paired(stage: Stage) -> None:
    if stage.kind == Stage.Kind.SWISS and games_paired(swiss_pool(stage)) < (stage.games or 0):
        message = _("%(stage)s has games still to be paired. Play them, or finish it early under Changes.")
        raise Refusal(message % {"stage": stage})


def require_results(games: Sequence[Game], cards: Sequence[Entrant], reason: str) -> None:
    """`cards` are those of entrants whose 20s are not in, although their opponents' cards gave the points."""
    if (games or cards) and not reason.strip():
        message = _(
            "These results are missing or disputed: %(games)s. Settle them, or give a reason to go on."
        )
        raise Refusal(message % {"games": _named(games, cards)}, field="reason")


def went_on_without(games: Sequence[Game], cards: Sequence[Entrant], reason: str) -> str:
    """For the log. Empty if nothing was missing."""
    details = {"games": _named(games, cards), "reason": reason.strip()}
    return _("Went on without %(games)s: %(reason)s") % details if games or cards else ""


def require_shootouts(ties: list[list[Entrant]]) -> None:
    if ties:
        message = _("A shootout or a coin toss must first separate %(names)s.")
        raise Refusal(message % {"names": "; ".join(", ".join(map(str, tie)) for tie in ties)})


def _named(games: Sequence[Game], cards: Sequence[Entrant]) -> str:
    text = _("game %(number)d, %(a)s v %(b)s")
    names = [text % {"number": game.number, "a": game.side_a, "b": game.side_b} for game in games]
    names += [_("the 20s on the card of %(name)s") % {"name": entrant} for entrant in cards]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [_("and %(count)d more") % {"count": len(names) - MOST_NAMED}]
    return "; ".join(names)
