"""The stage that a change of plan applies to."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.models import Event, Game, Pool, Stage
from tournaments.models.games import GameQuerySet

IN_PLAY = (Stage.Status.DRAWN, Stage.Status.PUBLISHED)


def stage_in_play(event: Event) -> Stage | None:
    """The latest stage that has been drawn and not advanced from."""
    return event.stages.filter(status__in=IN_PLAY).last()


def require_stage_in_play(event: Event) -> Stage:
    stage = stage_in_play(event)
    if stage is None:
        raise Refusal(_("No stage of %(event)s is being played.") % {"event": event})
    check_in_play(stage)
    return stage


def check_in_play(stage: Stage) -> None:
    """Read `stage` afresh, and refuse if its games can no longer change."""
    stage.refresh_from_db(fields=["status", "locked", "locked_through", "games", "finished_early"])
    if stage.status not in IN_PLAY:
        raise Refusal(_("%(stage)s is not being played, so its games cannot change.") % {"stage": stage})


def drawn_pools(stage: Stage) -> QuerySet[Pool]:
    """A pool without seats is left over from a draw that was undone."""
    return stage.pools.filter(seats__isnull=False).distinct()


def game_reached(event: Event) -> int:
    """The game being played: the latest with a score or, once all its scores are in, the one after."""
    games = Game.objects.without_byes().filter(pool__stage=stage_in_play(event), match=None)
    begun = last_game_begun(games)
    unfinished = games.filter(number=begun).exclude(result__finished=True)
    return begun if unfinished.exists() else begun + 1


def last_game_begun(games: GameQuerySet) -> int:
    """The highest number with any score, or 0.

    A forfeit can be recorded ahead, and a new draw can carry a score ahead, so neither proves anything.
    """
    return games.filter(result__data__forfeit=False, played_as=None).last_number()
