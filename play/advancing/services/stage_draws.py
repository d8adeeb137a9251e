"""Drawing pools, Swiss or a knockout as its preview showed it, and the way back."""

from functools import partial

from django.utils.translation import gettext as _

from play.advancing.services.hold_ups import require_results, require_shootouts, went_on_without
from play.advancing.services.line_ups import (
    clear_pools,
    draw_of,
    remember_draw,
    require_changeable,
    reread,
    seat_pools,
)
from play.advancing.services.previews import DrawPreview, preview_draw
from play.advancing.services.qualifying import Choices
from play.schedules.old_scores import OldScores, apply_present_rules, clear_old_scores, old_scores
from play.schedules.replanning import resume
from seeding.formats.services.stages import stage_before
from seeding.models import StageDraw
from tournaments.errors import Refusal
from tournaments.models import Stage
from tournaments.services.stages import open_stage
from tournaments.services.transactions import Actor, Change, announce_big_change, changing


def draw_stage(
    stage: Stage,
    actor: Actor,
    choices: Choices | None = None,
    *,
    fingerprint: str = "",
    reason: str = "",
    keep_scores: bool = True,
) -> bool:
    """Draw and publish a stage, and finish the one before. False if it had been drawn already.

    A `reason` lets it go ahead while results that could change it are missing or disputed. Without
    `keep_scores`, a game that an earlier draw also had is played afresh.
    """
    if not Stage.objects.public().filter(pk=stage.pk).exists():
        announce_big_change(
            _("Before drawing %(stage)s of %(event)s") % {"stage": stage, "event": stage.event}
        )
    with changing(stage.event.tournament, actor) as change:
        reread(stage)
        if stage.is_public:
            return False
        preview = preview_draw(stage, choices)
        if fingerprint and fingerprint != preview.fingerprint:
            raise Refusal(_("The draw has changed since you saw it. Check it again, then confirm."))
        require_results(preview.deciding, preview.cards, reason)
        require_shootouts(preview.ties)
        if not keep_scores:
            clear_old_scores(scores_in_draw(stage, preview), actor)
        remember_draw(stage, preview.choices, preview.found)
        if before := stage_before(stage):
            Stage.objects.filter(pk=before.pk).update(status=Stage.Status.FINISHED)
        change.record("stage.drawn", _account(stage, preview, reason), event=stage.event)
        _put_in_play(preview, stage, change)
    return True


def scores_in_draw(stage: Stage, preview: DrawPreview) -> OldScores:
    return old_scores(stage, partial(_put_in_play, preview))


def _put_in_play(preview: DrawPreview, stage: Stage, change: Change) -> None:
    StageDraw.objects.filter(stage=stage).update(games=stage.games)
    stage.seed, stage.games = preview.choices.seed, preview.estimate.plan.games
    stage.save(update_fields=["seed", "games"])
    apply_present_rules(stage, change)
    open_stage(stage, change)
    seat_pools(stage, preview.found.line_up.pools, change)


def _account(stage: Stage, preview: DrawPreview, reason: str) -> str:
    entrants = preview.found.entrants
    parts = [_("Drew %(stage)s with seed %(seed)d.") % {"stage": stage, "seed": preview.choices.seed}]
    for gone, heir in preview.found.line_up.replaced.items():
        text = _("%(heir)s replaces %(gone)s.") if heir else _("%(gone)s has gone home.")
        parts.append(text % {"gone": entrants[gone], "heir": heir and entrants[heir]})
    return " ".join([*parts, went_on_without(preview.deciding, preview.cards, reason)]).strip()


def undo_draw(stage: Stage, actor: Actor) -> None:
    """Put the stage before back in play. Scores are kept, and count again if the same games are drawn."""
    announce_big_change(_("Before undoing %(stage)s of %(event)s") % {"stage": stage, "event": stage.event})
    with changing(stage.event.tournament, actor) as change:
        reread(stage)
        if stage.status == Stage.Status.PLANNED:
            return
        require_changeable(stage)
        clear_pools(stage)
        stage.games = draw_of(stage).games
        stage.games_intended, stage.finished_early = None, False
        stage.status = Stage.Status.PLANNED
        stage.save()
        if before := stage_before(stage):
            resume(before, change)
        change.record("stage.undrawn", _("Undid the draw of %(stage)s") % {"stage": stage}, event=stage.event)
