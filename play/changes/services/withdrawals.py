"""Forfeiting a game, leaving an event, and coming back."""

from django.db.models import Q
from django.utils.translation import gettext as _

from play.corrections.effects import bracket_effects
from play.schedules.in_play import IN_PLAY, check_in_play, last_game_begun
from play.schedules.replanning import replan
from play.schedules.timetable import planned_games
from scoring.models import Report
from scoring.services.games import result_of
from scoring.services.rulings import clear_result, record_forfeit
from seeding.formats.services.stages import plan_of, set_cuts, stage_after
from tournaments.entries.services.clashes import check_entrant
from tournaments.errors import Refusal
from tournaments.models import Entrant, Event, Game, Seat, Stage
from tournaments.models.games import GameQuerySet
from tournaments.services.stages import require_unlocked
from tournaments.services.transactions import Actor, changing

GONE = (Entrant.Status.WITHDRAWN, Entrant.Status.DISQUALIFIED)


def withdraw(
    entrant: Entrant,
    actor: Actor,
    *,
    last_game: int | None = None,
    disqualify: bool = False,
    reason: str = "",
) -> None:
    """Take an entrant out of the event. Their stage's policy decides what becomes of their games.

    `last_game` is the last that they played, if its card is still to come in. Someone who goes home with
    no games left in their stage keeps their rank, unless they are disqualified.
    """
    with changing(entrant.event.tournament, actor) as change:
        entrant.refresh_from_db(fields=["status"])
        status = Entrant.Status.DISQUALIFIED if disqualify else Entrant.Status.WITHDRAWN
        if entrant.status in (status, Entrant.Status.DISQUALIFIED):
            raise Refusal(_("%(name)s has already left the event.") % {"name": entrant})
        if disqualify and not reason.strip():
            raise Refusal(_("Say why they are disqualified. It goes in the log."), field="reason")
        entrant.status = status
        entrant.save(update_fields=["status"])
        if (seat := latest_seat(entrant)) and not seat.left:
            for earlier in entrant.seats.exclude(pk=seat.pk).filter(left=False):
                earlier.last_game = _games_at(earlier).last_number()
                earlier.save(update_fields=["last_game"])
            stage = seat.pool.stage
            seat.last_game = _last_game(seat, last_game)
            plays_on = stage.status in IN_PLAY and _has_more_to_play(seat)
            seat.left = plays_on or disqualify
            seat.save(update_fields=["left", "last_game"])
            if plays_on:
                check_in_play(stage)
                replan(stage, change, from_game=seat.last_game + 1)
            elif disqualify:
                set_cuts(stage)
        text = _("Disqualified %(name)s.") if disqualify else _("Withdrew %(name)s.")
        text = f"{text % {'name': entrant}} {reason}".strip()
        change.record(f"entrant.{status.value}", text, event=entrant.event)


def reinstate(entrant: Entrant, actor: Actor) -> None:
    """Undo a withdrawal or a disqualification. The games that they lost by it are to be played again."""
    with changing(entrant.event.tournament, actor) as change:
        entrant.refresh_from_db(fields=["status"])
        if entrant.status not in GONE:
            raise Refusal(_("%(name)s has not left the event.") % {"name": entrant})
        entrant.status = Entrant.Status.CONFIRMED
        check_entrant(entrant)
        entrant.save(update_fields=["status"])
        if (seat := latest_seat(entrant)) and seat.left:
            stage, last_game = seat.pool.stage, seat.last_game
            _check_can_return(stage)
            _check_games_kept(seat)
            contradictions = len(bracket_effects(stage))
            seat.left, seat.last_game = False, 0
            seat.save(update_fields=["left", "last_game"])
            replan(stage, change, from_game=last_game + 1)
            if len(bracket_effects(stage)) > contradictions:
                raise Refusal(_("The match after their walkover has begun. Clear its scores first."))
        change.record("entrant.reinstated", _("Reinstated %(name)s") % {"name": entrant}, event=entrant.event)


def forfeit_game(entrant: Entrant, actor: Actor, *, number: int | None = None, reason: str = "") -> Game:
    """Give one game to the opponent: game `number`, or else the entrant's next."""
    with changing(entrant.event.tournament, actor):
        seat = latest_seat(entrant)
        games = _games_at(seat).without_byes().exclude(result__finished=True) if seat else Game.objects.none()
        game = (games if number is None else games.filter(number=number)).first()
        if game is None:
            raise Refusal(_("%(name)s has no such game still to play.") % {"name": entrant}, field="number")
        record_forfeit(game, actor, by=[entrant], reason=reason)
    return game


def undo_forfeit(game: Game, actor: Actor) -> None:
    event = game.pool.stage.event
    with changing(event.tournament, actor):
        if (fresh := forfeited_games(event).filter(pk=game.pk).first()) is None:
            raise Refusal(_("This game does not stand as a forfeit."))
        if gone := [each for each in forfeiters(fresh) if each.status in GONE]:
            raise Refusal(_("%(name)s has left the event. Undo that first.") % {"name": gone[0]})
        clear_result(fresh, actor, reason=_("The forfeit was undone."))


def forfeited_games(event: Event) -> GameQuerySet:
    games = Game.objects.with_names().filter(
        pool__stage__event=event, result__report__kind=Report.Kind.FORFEIT
    )
    return games.select_related("result", "match", "pool__stage")


def forfeiters(game: Game) -> list[Entrant]:
    """Who gave up one of the `forfeited_games`: the loser, or both sides."""
    result = result_of(game)
    winner = result.winner_id if result else None
    return [side for side in (game.side_a, game.side_b) if side and side.pk != winner]


def latest_seat(entrant: Entrant) -> Seat | None:
    seats = Seat.objects.filter(entrant=entrant).select_related("entrant", "pool__stage__event__tournament")
    return seats.order_by("pool__stage__position").last()


def _last_game(seat: Seat, given: int | None) -> int:
    """A game with a final score was played, whatever the organiser remembers."""
    return max(given or 0, last_game_begun(_games_at(seat).filter(result__finished=True)))


def _games_at(seat: Seat) -> GameQuerySet:
    return Game.objects.filter(pool=seat.pool).of(seat.entrant)


def _has_more_to_play(seat: Seat) -> bool:
    stage, games = seat.pool.stage, _games_at(seat)
    if stage.kind == Stage.Kind.KNOCKOUT:
        return seat.pool.matches.filter(Q(side_a=seat.entrant) | Q(side_b=seat.entrant), winner=None).exists()
    # An unpublished rotation has no games yet, and a Swiss stage only those paired so far.
    if games.last_number() < (stage.games or 0) and stage.kind != Stage.Kind.POOLS:
        return True
    return games.without_byes().filter(number__gt=seat.last_game).exclude(result__finished=True).exists()


def _check_can_return(stage: Stage) -> None:
    following = stage_after(stage)
    if following and following.status != Stage.Status.PLANNED:
        message = _("%(next)s was drawn without them. Undo its draw first.")
        raise Refusal(message % {"next": following})
    require_unlocked(stage)


def _check_games_kept(seat: Seat) -> None:
    """With byes in place of their games, they would be ranked on the few that they played."""
    stage = seat.pool.stage
    if stage.kind != Stage.Kind.POOLS or not seat.pool.seats.filter(joined_late=True).exists():
        return
    later = (each for each in planned_games(seat.pool) if each.number > seat.last_game)
    byes = sum({each.side_a_id, each.side_b_id} == {seat.entrant_id, None} for each in later)
    # Anyone may have to sit out once each time round.
    if byes > (2 if plan_of(stage).twice else 1):
        raise Refusal(
            _(
                "A latecomer has taken over their games. Undo that first, "
                "or add a new entry for them under Entrants and seat it as a latecomer."
            )
        )
