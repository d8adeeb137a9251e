"""Games as scoring sees them: their rules, their status and their result."""

from typing import TypeVar

from django.db import models
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.utils.translation import gettext_lazy as _

from scoring.engine.rules import TRADITIONAL, Rules, discs_a_side
from scoring.models import Dispute, Result
from tournaments.models import Game, Stage

Games = TypeVar("Games", bound=QuerySet[Game])


class Status(models.TextChoices):
    PENDING = "pending", _("Waiting")
    LIVE = "live", _("In play")
    FINAL = "final", _("Final")
    DISPUTED = "disputed", _("Disputed")
    BYE = "bye", _("Bye")


def with_status(games: Games) -> Games:
    """Give each game a `status` that can be filtered on, and load its result, all in the one query."""
    status = Case(
        When(Q(side_a=None) | Q(side_b=None), then=Value(Status.BYE.value)),
        When(
            Exists(Dispute.objects.filter(game=OuterRef("pk"), settled_by=None)),
            then=Value(Status.DISPUTED.value),
        ),
        When(result__finished=True, then=Value(Status.FINAL.value)),
        When(result__finished=False, then=Value(Status.LIVE.value)),
        default=Value(Status.PENDING.value),
    )
    return games.select_related("result").annotate(status=status)


def status_of(game: Game) -> Status:
    """The status of a game that came through `with_status`."""
    return Status(vars(game)["status"])


def result_of(game: Game) -> Result | None:
    return getattr(game, "result", None)


def final_result(game: Game) -> Result | None:
    """None while the game is in play, too."""
    result = result_of(game)
    return result if result and result.finished else None


def rules_of(stage: Stage, race_to: int | None = None) -> Rules:
    """How a game of `stage` is played. Pass the game's own `race_to`."""
    event = stage.event
    return Rules(
        rule_set=event.rule_set,
        discs=discs_a_side(event.rule_set, event.division, doubles=event.is_doubles),
        rounds=stage.rounds,
        target=event.traditional_target if event.rule_set == TRADITIONAL else race_to,
        needs_winner=stage.kind == Stage.Kind.KNOCKOUT,
    )
