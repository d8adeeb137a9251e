"""Replacing a qualifier who goes home after the draw."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from seeding.services.advancing import require_shootouts
from seeding.services.corrections import draw_effect
from seeding.services.line_ups import choices_of, remember_draw, require_changeable, reread, swap_in
from seeding.services.qualifying import Qualifying, qualifying
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game, Seat, Stage
from tournaments.services.changes import Actor, changing


@dataclass(frozen=True)
class Replacement:
    found: Qualifying
    heir: Entrant
    # Those level with the next in rank.
    ties: list[list[Entrant]]


def preview_replacement(stage: Stage, entrant: Entrant) -> Replacement:
    """Who takes the seat of a qualifier who goes home after the draw, without having played."""
    require_changeable(stage)
    playing = set(Seat.objects.filter(pool__stage=stage).values_list("entrant_id", flat=True))
    if stage.position == 1 or entrant.pk not in playing:
        raise Refusal(_("%(name)s is not a qualifier for %(stage)s.") % {"name": entrant, "stage": stage})
    played = Game.objects.of(entrant).filter(pool__stage=stage, result__isnull=False)
    if played.exists():
        raise Refusal(_("%(name)s has already played here. Withdraw them instead.") % {"name": entrant})
    if draw_effect(stage):
        raise Refusal(_("Decide first about the correction that affects this draw."))
    choices = choices_of(stage)
    found = qualifying(stage, replace(choices, gone=choices.gone | {entrant.number}))
    earlier = {each for pool in qualifying(stage, choices).line_up.pools for each in pool}
    qualifiers = [each for pool in found.line_up.pools for each in pool if each not in playing]
    # Someone whom a correction put through, but the organiser left out, has the first claim.
    heir = next(iter(sorted(qualifiers, key=lambda each: each not in earlier)), None)
    if heir is None:
        raise Refusal(_("Nobody is left to take the place. Withdraw %(name)s instead.") % {"name": entrant})
    ties = [tie for tie in found.ties_at_the_cut if found.entrants[heir] in tie]
    return Replacement(found, found.entrants[heir], ties)


def replace_qualifier(stage: Stage, entrant: Entrant, actor: Actor) -> Entrant:
    """The next in rank takes their seat, and the others keep their pools. Returns who that is."""
    with changing(stage.event.tournament, actor) as change:
        reread(stage)
        replacement = preview_replacement(stage, entrant)
        require_shootouts(replacement.ties)
        choices = choices_of(stage)
        remember_draw(stage, replace(choices, gone=choices.gone | {entrant.number}), replacement.found)
        swap_in(stage, [(entrant, replacement.heir)], change)
    return replacement.heir
