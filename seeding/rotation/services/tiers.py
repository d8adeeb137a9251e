"""Setting entrants' ratings and tiers by hand, and seeing the tiers that a draw would give."""

import math
from collections.abc import Mapping
from dataclasses import astuple, dataclass

from django.utils.translation import gettext as _

from seeding.models import SeatDraw
from seeding.ratings.engine.strength import LEVELS
from seeding.ratings.services.reasons import LEVEL_NAMES
from seeding.ratings.services.strength import Strength
from seeding.rotation.engine.contenders import UNSEEDED, Contender
from seeding.rotation.engine.patterns import PATTERNS, lay_out
from seeding.rotation.engine.rotation import Rotation, SeatingError
from seeding.rotation.engine.tiering import fill_tiers
from seeding.rotation.services.seating import usual_pattern
from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import Entrant, Event, Stage
from tournaments.services.transactions import Actor, changing
from tournaments.sheets.entries import HIGHEST_TIER

OF_ENTRANT = MessageType("tiers.of_entrant", "%(name)s: %(judgement)s")
SET = MessageType("tiers.set", "Set ratings and tiers. %(details)s", separator="; ")
RATING = MessageType("tiers.rating", "rating %(rating)g")
NO_TIER = MessageType("tiers.no_tier", "unseeded")
TIER = MessageType("tiers.tier", "Tier %(tier)d")
AS_STRONG_AS = MessageType("tiers.as_strong_as", "as strong as %(name)s")
CLEARED = MessageType("tiers.cleared", "cleared")
WILDCARD = MessageType("tiers.wildcard", "wildcard")

TIERS = range(1, HIGHEST_TIER + 1)
LARGEST_RATING = 1e9


@dataclass(frozen=True)
class Judgement:
    """All that an organiser can say about one entrant's strength."""

    rating: float | None = None
    tier: int | None = None
    wildcard: bool = False
    level: str = ""
    #: The id of an entrant who is about as strong.
    like: int | None = None

    @classmethod
    def of(cls, entrant: Entrant) -> "Judgement":
        return cls(*(getattr(entrant, name) for name in _FIELDS))


_FIELDS = ("rating", "tier", "wildcard", "level", "as_strong_as_id")


def judge_entrants(event: Event, actor: Actor, judgements: Mapping[int, Judgement]) -> int:
    """Save the judgements, by entrant id, and count those that changed. A draw already made stays."""
    with changing(event.tournament, actor) as change:
        entrants = {each.pk: each for each in event.entrants.all()}
        if judgements.keys() - entrants.keys():
            raise Refusal(_("One of these entrants is no longer in the event. Reload the page."))
        changed = {pk: each for pk, each in judgements.items() if each != Judgement.of(entrants[pk])}
        for pk, each in changed.items():
            _check(entrants[pk], each, entrants)
            for name, value in zip(_FIELDS, astuple(each), strict=True):
                setattr(entrants[pk], name, value)
        Entrant.objects.bulk_update([entrants[pk] for pk in changed], _FIELDS, batch_size=100)
        if changed:
            details = [
                OF_ENTRANT(name=entrants[pk], judgement=_describe(each, entrants))
                for pk, each in changed.items()
            ]
            change.record(SET(details=details), event=event, entrants=changed)
    return len(changed)


def _check(entrant: Entrant, new: Judgement, entrants: Mapping[int, Entrant]) -> None:
    if new.rating is not None and not (math.isfinite(new.rating) and abs(new.rating) <= LARGEST_RATING):
        cause = _("the rating is too large.")
    elif new.tier not in (None, UNSEEDED, entrant.tier, *TIERS):
        cause = _("tiers run from 1 to %(last)d.") % {"last": TIERS[-1]}
    elif new.level and new.level not in LEVELS:
        cause = _("“%(level)s” is not a level.") % {"level": new.level}
    elif new.like is not None and (new.like not in entrants or new.like == entrant.pk):
        cause = _("they can only be as strong as another entrant in this event.")
    else:
        return
    raise Refusal(f"{entrant}: {cause}")


def _describe(judgement: Judgement, entrants: Mapping[int, Entrant]) -> list[object]:
    parts = [
        judgement.rating is not None and RATING(rating=judgement.rating),
        judgement.tier == UNSEEDED and NO_TIER(),
        judgement.tier and TIER(tier=judgement.tier),
        judgement.wildcard and WILDCARD(),
        judgement.level and LEVEL_NAMES[judgement.level].lower(),
        judgement.like and AS_STRONG_AS(name=entrants[judgement.like]),
    ]
    return [part for part in parts if part] or [CLEARED()]


def projected_tiers(event: Event, strengths: Mapping[int, Strength]) -> dict[int, int]:
    """The tiers that the pattern would give today's field. Empty if the event has no rotation to draw."""
    stage = event.stages.filter(kind=Stage.Kind.ROTATION).first()
    if stage is None:
        return {}
    ready = Entrant.objects.ready().filter(event=event).values_list("pk", flat=True)
    field = [
        Contender(pk, rating=strengths[pk].rating, rank=strengths[pk].rank, tier=strengths[pk].tier)
        for pk in ready
        if pk in strengths
    ]
    try:
        rotation = Rotation.for_field(len(field), stage.games or 0, may_skip=not event.no_skip)
    except SeatingError:
        return {}
    draw = SeatDraw.objects.filter(stage=stage).first() or SeatDraw(
        pattern=usual_pattern(stage), start="best"
    )
    pattern = PATTERNS[draw.pattern]
    empty = rotation.places[-1] if len(field) % 2 else None
    return fill_tiers(field, lay_out(rotation, pattern, draw.start, empty), pattern)
