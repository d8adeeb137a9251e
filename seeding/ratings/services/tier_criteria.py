"""An event's tier criteria."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace

from django.utils.translation import gettext as _

from seeding.models import TierCriteria
from seeding.ratings.engine.tier_criteria import WCC_2025, Period, TierCriterion
from seeding.ratings.services.history import spelt_as_known
from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Event
from tournaments.services.transactions import Actor, changing

CRITERIA_SET = MessageType("tiers.criteria", "Set the tier criteria: %(count)d in the list")

MOST_CRITERIA = 60


@dataclass(frozen=True)
class CriteriaList:
    criteria: tuple[TierCriterion, ...] = ()
    #: How many criteria come before the wildcards. None for all of them.
    wildcards_after: int | None = None


def criteria_of(event: Event) -> CriteriaList:
    stored = TierCriteria.objects.filter(event=event).first()
    if stored is None:
        return CriteriaList()
    criteria = (TierCriterion(**{**each, "period": Period(each["period"])}) for each in stored.criteria)
    return CriteriaList(tuple(criteria), stored.wildcards_after)


def wcc_criteria(event: Event) -> CriteriaList:
    """The WCC's list of 2025, for results in this event's division."""
    return CriteriaList(tuple(replace(each, division=event.division) for each in WCC_2025))


def set_criteria(
    event: Event, actor: Actor, criteria: Sequence[TierCriterion], *, wildcards_after: int | None = None
) -> None:
    if len(criteria) > MOST_CRITERIA:
        raise Refusal(_("A list has at most %(most)d criteria.") % {"most": MOST_CRITERIA})
    stored = []
    for number, each in enumerate(criteria, 1):
        event_class = spelt_as_known(event.tournament.organisation, each.event_class)
        if not (event_class and each.division in Event.Division and each.category in Event.Category):
            message = _("Criterion %(number)d needs a class of event, a division, and singles or doubles.")
            raise Refusal(message % {"number": number})
        if not 1 <= each.best <= each.worst:
            message = _(
                "Criterion %(number)d runs from place %(best)d to %(worst)d. Put the better one first."
            )
            raise Refusal(message % {"number": number, "best": each.best, "worst": each.worst})
        stored.append(asdict(replace(each, event_class=event_class)))
    if wildcards_after is not None and not 0 <= wildcards_after < len(criteria):
        wildcards_after = None
    with changing(event.tournament, actor) as change:
        TierCriteria.objects.update_or_create(
            event=event, defaults={"criteria": stored, "wildcards_after": wildcards_after}
        )
        change.record(CRITERIA_SET(count=len(stored)), event=event, entrants=[])
