"""Forfeiting one game, and playing it after all."""

from django.utils.translation import gettext as _

from scoring.models import Report
from scoring.services.games import result_of
from scoring.services.rulings import clear_result, record_forfeit
from tournaments.errors import Refusal
from tournaments.models import Entrant, Event, Game
from tournaments.models.games import GameQuerySet
from tournaments.services.transactions import Actor, changing


def game_to_forfeit(entrant: Entrant, number: int | None = None) -> Game:
    """Game `number` of their latest stage, or else their next."""
    seat = entrant.seats.order_by("pool__stage__position").last()
    games = Game.objects.with_names().filter(pool=seat.pool_id if seat else None).of(entrant)
    waiting = games.without_byes().exclude(result__finished=True)
    if (game := (waiting if number is None else waiting.filter(number=number)).first()) is None:
        raise Refusal(_("%(name)s has no such game still to play.") % {"name": entrant}, field="number")
    return game


def forfeit_game(entrant: Entrant, actor: Actor, *, number: int | None = None, reason: str = "") -> Game:
    with changing(entrant.event.tournament, actor):
        game = game_to_forfeit(entrant, number)
        record_forfeit(game, actor, by=[entrant], reason=reason)
    return game


def undo_forfeit(game: Game, actor: Actor, *, fact: int | None = None) -> None:
    """`fact` is the id of the forfeit's report."""
    event = game.pool.stage.event
    with changing(event.tournament, actor):
        fresh = forfeited_games(event).filter(pk=game.pk).first()
        if fresh is None or fact not in (None, fresh.result.report_id):
            raise Refusal(_("This game does not stand as that forfeit."))
        if gone := [each for each in forfeiters(fresh) if each.has_left]:
            raise Refusal(_("%(name)s has left the event. Undo that first.") % {"name": gone[0]})
        clear_result(fresh, actor, reason=_("The forfeit was undone."))


def forfeited_games(event: Event) -> GameQuerySet:
    games = Game.objects.with_names().filter(
        pool__stage__event=event, result__report__kind=Report.Kind.FORFEIT
    )
    return games.select_related("result__report", "match", "pool__stage")


def forfeiters(game: Game) -> list[Entrant]:
    """Who gave up one of the `forfeited_games`: the loser, or both sides."""
    result = result_of(game)
    winner = result.winner_id if result else None
    return [each for side in game.line_ups if side[0].pk != winner for each in side]
