"""Filling the place of a qualifier who goes home."""

from contextlib import suppress
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from play.advancing.engine.advancing import is_in_classes, line_up
from play.advancing.services.hold_ups import require_shootouts
from play.advancing.services.line_ups import (
    choices_of,
    remember_draw,
    require_changeable,
    reread,
    seat_pools,
    seated,
    swap_in,
)
from play.advancing.services.places import Destinations, by_destination, places_in
from play.advancing.services.qualifying import Choices, Qualifying, qualifying
from play.corrections.effects import draw_effect, places_now
from play.schedules.knockouts import knockouts_of
from scoring.services.games import result_of
from seeding.formats.engine.formats import FormatError
from seeding.formats.services.stages import plan_of
from tournaments.errors import Refusal
from tournaments.models import Entrant, Game, Seat, Stage
from tournaments.services.transactions import Actor, announce_big_change, changing


@dataclass(frozen=True)
class Replacement:
    found: Qualifying
    heir: Entrant
    place: str
    # Those level with the next in rank.
    ties: list[list[Entrant]]


@dataclass(frozen=True)
class MovingUp:
    choices: Choices
    found: Qualifying
    destinations: Destinations


def _changes(stage: Stage, found: Qualifying, now: dict[int, str], pools: list[list[int]]) -> Destinations:
    then = places_in(stage, pools)
    return by_destination(
        (found.entrants[each], place) for each, place in then.items() if now.get(each) != place
    )


def ways_to_fill(stage: Stage, found: Qualifying, seed: int) -> dict[bool, Destinations]:
    """Before the draw: who goes where for those who have gone home, with `close_ranks` and without."""
    finish, plan = found.finish, plan_of(stage)
    if finish is None or not finish.gone:
        return {}
    with_everyone = places_in(stage, line_up(replace(finish, gone=()), plan, seed).pools)
    ways = {}
    for close_ranks in (True, False):
        with suppress(FormatError):
            pools = line_up(finish, plan, seed, close_ranks=close_ranks).pools
            ways[close_ranks] = _changes(stage, found, with_everyone, pools)
    return ways


def _check_can_go(stage: Stage, entrant: Entrant) -> set[int]:
    """Returns the ids of those who have a seat."""
    require_changeable(stage)
    playing = set(Seat.objects.filter(pool__stage=stage).values_list("entrant_id", flat=True))
    if stage.position == 1 or entrant.pk not in playing:
        raise Refusal(_("%(name)s is not a qualifier for %(stage)s.") % {"name": entrant, "stage": stage})
    played = Game.objects.of(entrant).filter(pool__stage=stage, result__isnull=False)
    if played.exists():
        raise Refusal(_("%(name)s has already played here. Withdraw them instead.") % {"name": entrant})
    if _play_has_passed(stage, entrant):
        raise Refusal(_("A match after the walkover of %(name)s has begun.") % {"name": entrant})
    if draw_effect(stage):
        raise Refusal(_("Decide first about the correction that affects this draw."))
    return playing


def _play_has_passed(stage: Stage, entrant: Entrant) -> bool:
    """Whether their bracket has a score at a later step than a walkover of theirs."""
    for knockout in knockouts_of(stage) if stage.kind == Stage.Kind.KNOCKOUT else []:
        meetings = knockout.meetings()
        if own := next((each for each in meetings if entrant.pk in each.sides and each.walkover), None):
            later = (each for each in meetings if each.slot.step > own.slot.step)
            return any(result_of(game) for each in later for game in knockout.games_of(each))
    return False


def preview_replacement(stage: Stage, entrant: Entrant) -> Replacement:
    """Who takes the seat of a qualifier who goes home after the draw, without having played."""
    playing = _check_can_go(stage, entrant)
    choices = choices_of(stage)
    found = qualifying(stage, replace(choices, gone=choices.gone | {entrant.number}))
    earlier = {each for pool in qualifying(stage, choices).line_up.pools for each in pool}
    qualifiers = [each for pool in found.line_up.pools for each in pool if each not in playing]
    # Someone whom a correction put through, but the organiser left out, has the first claim.
    heir = next(iter(sorted(qualifiers, key=lambda each: each not in earlier)), None)
    if heir is None:
        raise Refusal(_("Nobody is left to take the place. Withdraw %(name)s instead.") % {"name": entrant})
    ties = [tie for tie in found.ties_at_the_cut if found.entrants[heir] in tie]
    return Replacement(found, found.entrants[heir], places_now(stage, found).get(entrant.pk, ""), ties)


def replace_qualifier(stage: Stage, entrant: Entrant, actor: Actor) -> Entrant:
    """The next in rank takes their seat, and the others keep their pools. Returns who that is."""
    with changing(stage.event.tournament, actor) as change:
        reread(stage)
        replacement = preview_replacement(stage, entrant)
        require_shootouts(replacement.ties)
        choices = choices_of(stage)
        remember_draw(stage, replace(choices, gone=choices.gone | {entrant.number}), replacement.found)
        swap_in(stage, [(entrant, replacement.heir)], change, overrule=False)
    return replacement.heir


def preview_moving_up(stage: Stage, entrant: Entrant) -> MovingUp | None:
    """The draw without `entrant`. None unless the stage is in classes, and has no score yet."""
    _check_can_go(stage, entrant)
    if not is_in_classes(plan_of(stage)) or Game.objects.filter(pool__stage=stage, result__isnull=False):
        return None
    before = choices_of(stage)
    choices = replace(before, gone=before.gone | {entrant.number}, close_ranks=True)
    found = qualifying(stage, choices)
    return MovingUp(choices, found, _changes(stage, found, places_now(stage, found), found.line_up.pools))


def _in_their_old_seats(stage: Stage, pools: list[list[int]]) -> list[list[int]]:
    """Whoever joins a pool takes the seat that was left in it, so that the others' cards stay right."""
    now = [[seat.entrant_id for seat in pool] for pool in seated(stage)]
    if stage.kind == Stage.Kind.KNOCKOUT or list(map(len, now)) != list(map(len, pools)):
        return pools
    arranged = []
    for old, new in zip(now, pools, strict=True):
        joining = (each for each in new if each not in old)
        arranged.append([each if each in new else next(joining) for each in old])
    return arranged


def move_everyone_up(stage: Stage, entrant: Entrant, actor: Actor) -> None:
    """The best of each lower class moves up one, and the next in rank comes into the last."""
    announce_big_change(_("Before changing the draw of %(stage)s") % {"stage": stage})
    with changing(stage.event.tournament, actor) as change:
        reread(stage)
        if (moving := preview_moving_up(stage, entrant)) is None:
            raise Refusal(_("Everyone can move up only in A and B pools that have no score yet."))
        require_shootouts(moving.found.ties)
        remember_draw(stage, moving.choices, moving.found)
        seat_pools(stage, _in_their_old_seats(stage, moving.found.line_up.pools), change)
        text = _("%(name)s has gone home, and those below moved up in %(stage)s")
        change.record("qualifier.replaced", text % {"name": entrant, "stage": stage}, event=stage.event)
