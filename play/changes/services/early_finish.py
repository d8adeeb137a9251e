"""Stopping a stage before all its games are played."""

from django.utils.translation import gettext as _

from play.schedules.in_play import check_in_play, game_reached, stage_in_play
from play.schedules.replanning import replan
from tournaments.errors import Refusal
from tournaments.models import Event, Game, Stage
from tournaments.services.transactions import Actor, changing

_FIELDS = ["games", "games_intended", "finished_early"]


def finish_after(stage: Stage, number: int, actor: Actor) -> None:
    """Call off every game after game `number`. The standings then compare totals per game played."""
    with changing(stage.event.tournament, actor) as change:
        check_in_play(stage)
        if stage.kind == Stage.Kind.KNOCKOUT or not stage.is_public:
            raise Refusal(_("Only a rotation, pools or Swiss that is being played can finish early."))
        length = stage_length(stage)
        if not 1 <= number < length:
            raise Refusal(
                _("Choose a game before the last, which is game %(last)d.") % {"last": length}, field="number"
            )
        if not stage.finished_early:
            stage.games_intended = stage.games
        stage.games, stage.finished_early = number, True
        stage.save(update_fields=_FIELDS)
        replan(stage, change, from_game=number + 1)
        text = _("%(stage)s finishes after game %(number)d") % {"stage": stage, "number": number}
        change.record("stage.cut_short", text, event=stage.event)


def game_to_finish_after(event: Event) -> int:
    """The game being played. Between Swiss games that is the one just over, as the next is not paired."""
    return min(game_reached(event), Game.objects.filter(pool__stage=stage_in_play(event)).last_number() or 1)


def play_on(stage: Stage, actor: Actor) -> None:
    """Undo `finish_after`. Games that were called off come back, with any scores that they had."""
    with changing(stage.event.tournament, actor) as change:
        check_in_play(stage)
        if not stage.finished_early:
            raise Refusal(_("%(stage)s was not going to finish early.") % {"stage": stage})
        from_game = (stage.games or 0) + 1
        stage.games, stage.games_intended, stage.finished_early = stage.games_intended, None, False
        stage.save(update_fields=_FIELDS)
        replan(stage, change, from_game=from_game)
        change.record(
            "stage.resumed", _("%(stage)s is played to the end") % {"stage": stage}, event=stage.event
        )


def stage_length(stage: Stage) -> int:
    """The number of a stage's last game."""
    if stage.kind == Stage.Kind.SWISS:
        return stage.games or 0
    return Game.objects.filter(pool__stage=stage).last_number()
