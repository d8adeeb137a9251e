"""Games as scoring sees them: their rules, their status, their reports and their result."""

from collections import defaultdict
from typing import TypeVar
from uuid import UUID

from django.db import models
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, Value, When
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.engine.rules import TRADITIONAL, Rules, discs_a_side
from scoring.models import Dispute, Report, Result
from tournaments.line_ups import load_line_ups
from tournaments.models import Entrant, Game, Stage

Games = TypeVar("Games", bound=QuerySet[Game])


class Status(models.TextChoices):
    PENDING = "pending", _("Waiting")
    LIVE = "live", _("In play")
    FINAL = "final", _("Result in")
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


def title_of(game: Game) -> str:
    if game.match is None:
        return gettext("Game %(number)d") % {"number": game.number}
    if game.match.best_of == 1:
        return game.match.name
    return gettext("%(match)s, game %(number)d") % {"match": game.match.name, "number": game.number}


def games_in(stage: Stage, **conditions: object) -> list[Game]:
    """With their status, match, pool and entrants. An entrant is loaded once, not for each game."""
    games = Game.objects.filter(pool__stage=stage, **conditions).select_related("match")
    pools, entrants = stage.pools.in_bulk(), Entrant.objects.filter(event=stage.event_id).in_bulk()
    found = list(with_status(games))
    for game in found:
        game.pool = pools[game.pool_id]
        load_line_ups(game, entrants)
    return found


def rules_of(stage: Stage, race_to: int | None = None) -> Rules:
    """How a game of `stage` is played. Pass the game's own `race_to`."""
    event = stage.event
    return Rules(
        rule_set=event.rule_set,
        discs=discs_a_side(event.rule_set, event.division, doubles=event.is_doubles),
        rounds=stage.rounds,
        target=event.traditional_target if event.rule_set == TRADITIONAL else race_to,
        needs_winner=stage.is_bracket,
        forfeit_points=event.forfeit_points,
        unplayed_round_points=event.unplayed_round_points,
        traditional_win_points=event.traditional_win_points,
    )


def rules_for(game: Game) -> Rules:
    return rules_of(game.pool.stage, game.race_to)


def reports_by_game(reports: QuerySet[Report]) -> defaultdict[UUID, list[Report]]:
    """Each game's reports of a finished score since it was last cleared, oldest first."""
    found: defaultdict[UUID, list[Report]] = defaultdict(list)
    for report in reports.order_by("pk"):
        if report.kind == Report.Kind.CLEARING:
            found[report.game_id].clear()
        elif report.data and report.data["finished"]:
            found[report.game_id].append(report)
    return found
