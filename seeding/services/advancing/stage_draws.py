"""Drawing pools, Swiss or a knockout: a preview, its confirmation, and the way back."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.engine.standings import Standing
from seeding.engine.advancing import is_in_classes
from seeding.engine.brackets import Seed, bracket
from seeding.engine.estimates import StageEstimate, adapt, estimate_stage
from seeding.engine.formats import Fill, Kind, StagePlan, Take
from seeding.engine.sizes import pool_name, share_tables
from seeding.services.advancing.line_ups import (
    choices_of,
    clear_pools,
    remember_draw,
    require_changeable,
    reread,
    seat_pools,
)
from seeding.services.advancing.qualifying import Choices, Qualifying, qualifying, unsettled_games
from seeding.services.formats.stages import plan_of, refusing_unplayable, stage_before
from seeding.services.rotation.seating import new_seed
from seeding.services.schedules.replanning import resume
from seeding.services.schedules.swiss import games_paired, swiss_pool
from tournaments.digests import fingerprint_of
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game, Stage
from tournaments.services.changes import Actor, announce_big_change, changing
from tournaments.services.stages import open_stage

MOST_NAMED = 5


@dataclass(frozen=True)
class Qualifier:
    entrant: Entrant
    # How they finished the stage before, and in which pool if it had several.
    row: Standing[Entrant] | None = None
    pool: str = ""
    replaces: Entrant | None = None


@dataclass(frozen=True)
class PoolPreview:
    name: str
    tables: list[int]
    qualifiers: list[Qualifier]
    # In a knockout, the matches between two seeds, by name.
    first_matches: list[tuple[str, Entrant, Entrant]]


@dataclass(frozen=True)
class Preview:
    choices: Choices
    found: Qualifying
    pools: list[PoolPreview]
    reserves: list[Qualifier]
    # Missing and disputed games: those that could change this draw, and those that can wait.
    deciding: list[Game]
    can_wait: list[Game]
    estimate: StageEstimate
    notes: list[str]

    @property
    def ties(self) -> list[list[Entrant]]:
        return self.found.ties

    @property
    def is_random(self) -> bool:
        """Whether another seed can give another draw."""
        by_lot = self.found.finish is None or self.estimate.plan.fill in (Fill.RANDOM, Fill.TIERS)
        return by_lot and (len(self.pools) > 1 or self.found.finish is None)

    @property
    def fingerprint(self) -> str:
        """Handed back with the confirmation, so that what is drawn is what was seen."""
        return fingerprint_of(self.found.numbers)


def usual_choices(stage: Stage) -> Choices:
    """Those of a draw that was undone, so that drawing again finds its scores; otherwise a new seed."""
    if stage.seed is not None:
        return choices_of(stage)
    plan = plan_of(stage)
    # The 13th must not play for the title while the 7th plays in pool B.
    return Choices(new_seed(), close_ranks=is_in_classes(plan) and plan.intake.take == Take.OVERALL)


def preview_draw(stage: Stage, choices: Choices | None = None) -> Preview:
    _require_drawable(stage)
    choices = choices or usual_choices(stage)
    found = qualifying(stage, choices)
    sizes = [len(pool) for pool in found.line_up.pools]
    before = [len(pool) for pool in found.finish.pools] if found.finish else [len(found.entrants)]
    with refusing_unplayable():
        plan, notes = adapt(plan_of(stage), before)
        shares = share_tables(sizes, stage.event.tables)
        estimate = estimate_stage(plan, sizes, len(stage.event.tables), stage.event.game_minutes)
    qualifiers = _qualifiers(found)
    pools = [
        PoolPreview(
            pool_name(index),
            tables,
            [qualifiers[each] for each in pool],
            _first_matches(plan, found.named(pool)),
        )
        for index, (pool, tables) in enumerate(zip(found.line_up.pools, shares, strict=True))
        if pool
    ]
    reserves = [qualifiers[each] for each in found.line_up.reserves]
    return Preview(choices, found, pools, reserves, *unsettled_games(stage, found), estimate, notes)


def _require_drawable(stage: Stage) -> None:
    before, names = stage_before(stage), {"stage": stage}
    if stage.kind == Stage.Kind.ROTATION:
        raise Refusal(_("%(stage)s is a rotation, which has a draw of its own.") % names)
    if stage.status != Stage.Status.PLANNED:
        raise Refusal(_("%(stage)s has already been drawn.") % names)
    if before and not before.is_public:
        raise Refusal(
            _("%(before)s has to be played before %(stage)s is drawn.") % {**names, "before": before}
        )
    if before:
        require_all_paired(before)


def require_all_paired(stage: Stage) -> None:
    if stage.kind == Stage.Kind.SWISS and games_paired(swiss_pool(stage)) < (stage.games or 0):
        message = _("%(stage)s has games still to be paired. Play them, or finish it early under Changes.")
        raise Refusal(message % {"stage": stage})


def _qualifiers(found: Qualifying) -> dict[int, Qualifier]:
    if found.standings is None:
        return {pk: Qualifier(entrant) for pk, entrant in found.entrants.items()}
    pools = found.standings.pools
    replaces = {heir: found.entrants[gone] for gone, heir in found.line_up.replaced.items()}
    return {
        row.id: Qualifier(row.entrant, row, pool.pool.name if len(pools) > 1 else "", replaces.get(row.id))
        for pool in pools
        for row in pool.rows
    }


def _first_matches(plan: StagePlan, seeds: list[Entrant]) -> list[tuple[str, Entrant, Entrant]]:
    matches = []
    for slot in bracket(len(seeds), plan) if plan.kind == Kind.KNOCKOUT else []:
        sides = [seeds[source.number - 1] for source in slot.sources if isinstance(source, Seed)]
        if len(sides) == 2:
            matches.append((slot.name, sides[0], sides[1]))
    return matches


def draw_stage(
    stage: Stage, actor: Actor, choices: Choices | None = None, *, fingerprint: str = "", reason: str = ""
) -> bool:
    """Draw and publish a stage, and finish the one before. False if it had been drawn already.

    A `reason` lets it go ahead while results that could change it are missing or disputed.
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
        require_results(preview.deciding, reason)
        require_shootouts(preview.ties)

        stage.seed, stage.games = preview.choices.seed, preview.estimate.plan.games
        stage.save(update_fields=["seed", "games"])
        remember_draw(stage, preview.choices, preview.found)
        if before := stage_before(stage):
            Stage.objects.filter(pk=before.pk).update(status=Stage.Status.FINISHED)
        change.record("stage.drawn", _account(stage, preview, reason), event=stage.event)
        open_stage(stage, change)
        seat_pools(stage, preview.found.line_up.pools, change)
    return True


def require_results(games: list[Game], reason: str) -> None:
    if games and not reason.strip():
        message = _(
            "These results are missing or disputed: %(games)s. Settle them, or give a reason to go on."
        )
        raise Refusal(message % {"games": name_games(games)}, field="reason")


def require_shootouts(ties: list[list[Entrant]]) -> None:
    if ties:
        message = _("A shootout or a coin toss must first separate %(names)s.")
        raise Refusal(message % {"names": "; ".join(", ".join(map(str, tie)) for tie in ties)})


def name_games(games: list[Game]) -> str:
    text = _("game %(number)d, %(a)s v %(b)s")
    names = [
        text % {"number": game.number, "a": game.side_a, "b": game.side_b} for game in games[:MOST_NAMED]
    ]
    if len(games) > MOST_NAMED:
        names.append(_("and %(count)d more") % {"count": len(games) - MOST_NAMED})
    return "; ".join(names)


def _account(stage: Stage, preview: Preview, reason: str) -> str:
    entrants = preview.found.entrants
    parts = [_("Drew %(stage)s with seed %(seed)d.") % {"stage": stage, "seed": stage.seed}]
    for gone, heir in preview.found.line_up.replaced.items():
        text = _("%(heir)s replaces %(gone)s.") if heir else _("%(gone)s has gone home.")
        parts.append(text % {"gone": entrants[gone], "heir": heir and entrants[heir]})
    if preview.deciding:
        text = _("Went on without %(games)s: %(reason)s")
        parts.append(text % {"games": name_games(preview.deciding), "reason": reason.strip()})
    return " ".join(parts)


def undo_draw(stage: Stage, actor: Actor) -> None:
    """Put the stage before back in play. Scores are kept, and count again if the same games are drawn."""
    announce_big_change(_("Before undoing %(stage)s of %(event)s") % {"stage": stage, "event": stage.event})
    with changing(stage.event.tournament, actor) as change:
        reread(stage)
        if stage.status == Stage.Status.PLANNED:
            return
        require_changeable(stage)
        clear_pools(stage)
        if stage.finished_early:
            stage.games, stage.games_intended, stage.finished_early = stage.games_intended, None, False
        stage.status = Stage.Status.PLANNED
        stage.save()
        if before := stage_before(stage):
            resume(before, change)
        change.record("stage.undrawn", _("Undid the draw of %(stage)s") % {"stage": stage}, event=stage.event)
