"""How strong each entrant of an event is thought to be, and why."""

from collections.abc import Iterable
from dataclasses import dataclass

from seeding.ratings.engine.history import PastEvent, merged
from seeding.ratings.engine.strength import Basis, Candidate, Mixing, assess_field
from seeding.ratings.services.finished_events import finished_events
from seeding.ratings.services.history import imported_events
from seeding.ratings.services.name_links import identifier, identity_of
from seeding.ratings.services.reasons import explain_strength
from seeding.ratings.services.tier_criteria import criteria_of
from tournaments.models import Entrant, Event


@dataclass(frozen=True)
class Strength:
    #: Higher is stronger, on one scale for the whole event. With no record it is a typical newcomer's.
    rating: float | None
    #: 1 for the strongest, and shared by equals. None for an entrant who is to stay unseeded.
    rank: int | None
    #: Set by hand, where 0 is unseeded.
    tier: int | None
    reason: str
    basis: Basis
    #: The number of the first tier criterion met.
    criterion: int | None


@dataclass(frozen=True)
class FieldStrength:
    by_entrant: dict[int, Strength]
    mixing: Mixing
    #: The past events that were looked at.
    history: list[PastEvent]


def event_strengths(event: Event) -> dict[int, Strength]:
    """The strength of every entrant, by id. Only those who can be drawn have a rank."""
    return field_strength(event).by_entrant


def field_strength(event: Event) -> FieldStrength:
    entrants = {each.pk: each for each in event.entrants.all()}
    field, rules, day = _candidates(event, entrants.values()), criteria_of(event), event.tournament.date
    organisation = event.tournament.organisation
    identify = identifier(
        organisation.pk, {player.pk for each in entrants.values() for player in each.players}
    )
    imported = [each.renamed(identify) for each in imported_events(organisation).values() if each.date < day]
    history = merged(imported, finished_events(organisation, before=day).values())
    assessed = assess_field(
        field,
        history,
        day,
        cues=event.division == Event.Division.CUES,
        criteria=rules.criteria,
        wildcards_after=rules.wildcards_after,
    )
    strengths = {}
    for each in field:
        found = assessed.by_id[each.id]
        names = [player.name for player in entrants[each.id].players]
        reason = explain_strength(each, found, names, str(entrants.get(each.like or 0, "")))
        met = min((record.claim.criterion for record in found.records if record.claim), default=None)
        strengths[each.id] = Strength(found.rating, found.rank, each.tier, reason, found.basis, met)
    return FieldStrength(strengths, assessed.mixing, history)


def _candidates(event: Event, entrants: Iterable[Entrant]) -> list[Candidate]:
    ready = set(Entrant.objects.ready().filter(event=event).values_list("pk", flat=True))
    return [
        Candidate(
            each.pk,
            tuple(identity_of(player.pk) for player in each.players),
            each.rating,
            each.tier,
            each.level,
            each.as_strong_as_id,
            each.wildcard,
            playing=each.pk in ready,
        )
        for each in entrants
    ]
