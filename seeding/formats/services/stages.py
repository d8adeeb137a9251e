"""An event's format, kept as its stages."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from scoring.engine.criteria import CRITERIA
from seeding.formats.engine.checks import check_format
from seeding.formats.engine.formats import Format, FormatError, StagePlan
from seeding.formats.engine.settings import without_unused
from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Event, Game, Pool, Stage
from tournaments.services.stages import require_open
from tournaments.services.transactions import Actor, changing

# What other apps read has a column of its own. The rest of a plan is kept in `Stage.plan`.
_COLUMNS = ("name", "kind", "rounds", "tiebreaks", "bye_points", "withdrawals")
FORMAT_SET = MessageType("format.set", "Set the format: %(stages)s")
RANKED_BY = MessageType("tiebreaks.set", "%(stage)s is now ranked by: %(criteria)s")


@contextmanager
def refusing_unplayable() -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise Refusal(str(error)) from error


def plan_of(stage: Stage) -> StagePlan:
    columns = {column: getattr(stage, column) for column in _COLUMNS}
    return without_unused(StagePlan.from_json({**stage.plan, **columns}))


def format_of(event: Event) -> Format:
    return tuple(plan_of(stage) for stage in Stage.objects.filter(event=event))


def stage_before(stage: Stage) -> Stage | None:
    return stage.event.stages.filter(position__lt=stage.position).last()


def stage_after(stage: Stage) -> Stage | None:
    return stage.event.stages.filter(position__gt=stage.position).first()


def require_suitable(event: Event, plan: StagePlan) -> None:
    if plan.changes_partners and event.is_doubles:
        raise Refusal(
            _("People enter progressive doubles alone. Make this a singles event, or choose another format.")
        )


def apply_format(event: Event, format: Format, actor: Actor) -> list[Stage]:
    """Make `format` the event's stages. Those already drawn must stay as they are."""
    with refusing_unplayable():
        check_format(format)
    format = tuple(map(without_unused, format))
    for plan in format:
        require_suitable(event, plan)
    with changing(event.tournament, actor) as change:
        existing = list(Stage.objects.filter(event=event))
        for index, stage in enumerate(existing):
            _check_replaceable(stage, format[index] if index < len(format) else None)
        for stage in existing[len(format) :]:
            _remove(stage)
        known = {stage.position: stage for stage in Stage.with_removed.filter(event=event)}
        positions = range(len(existing) + 1, len(format) + 1)
        new = [known.get(position) or Stage(event=event, position=position) for position in positions]
        stages = [*existing[: len(format)], *new]
        for stage, plan in zip(stages, format, strict=True):
            _store(stage, plan)
        change.record(FORMAT_SET(stages=[plan.name for plan in format]), event=event)
        change.settle()
    return list(event.stages.all())


def set_tiebreaks(stage: Stage, tiebreaks: Sequence[str], actor: Actor) -> None:
    """Correct how a stage is ranked. No game depends on it, so this can be done during play."""
    with changing(stage.event.tournament, actor) as change:
        stage.refresh_from_db(fields=["status", "locked"])
        require_open(stage)
        if not tiebreaks or not set(tiebreaks) <= CRITERIA.keys():
            raise Refusal(_("Choose the criteria from: %(keys)s.") % {"keys": ", ".join(CRITERIA)})
        stage.tiebreaks = list(tiebreaks)
        stage.save(update_fields=["tiebreaks"])
        criteria = [CRITERIA[key].name for key in tiebreaks]
        change.record(RANKED_BY(stage=stage, criteria=criteria), event=stage.event)


def _check_replaceable(stage: Stage, plan: StagePlan | None) -> None:
    if stage.status != Stage.Status.PLANNED and plan != plan_of(stage):
        message = _("%(stage)s has been drawn, so its format is fixed. Undo its draw first.")
        raise Refusal(message % {"stage": stage})


def _remove(stage: Stage) -> None:
    """Reports are never deleted, so a stage that has any is only hidden, until another takes its position."""
    if Game.with_retired.filter(pool__stage=stage, reports__isnull=False).exists():
        stage.removed = True
        stage.save(update_fields=["removed"])
    else:
        stage.delete()


def _store(stage: Stage, plan: StagePlan) -> None:
    data = {**plan.to_json(), "tiebreaks": list(plan.tiebreaks)}
    for column in _COLUMNS:
        setattr(stage, column, data.pop(column))
    stage.plan, stage.removed = data, False
    stage.save()


def ranked_sizes(stage: Stage) -> dict[Pool, int]:
    """Each drawn pool in order, and how many in it can go on: neither leavers nor stand-ins."""
    ranked = Count("seats", filter=Q(seats__left=False, seats__entrant__stand_in=False))
    pools = stage.pools.annotate(size=ranked).filter(size__gt=0).order_by("position")
    return {pool: pool.size for pool in pools}
