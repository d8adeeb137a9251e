"""Deciding which players the names in imported results belong to."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from django.utils.translation import gettext as _

from seeding.models import NameMatch
from seeding.ratings.engine.history import PastEvent
from seeding.ratings.engine.spellings import near_misses
from seeding.ratings.services.history import changing_records
from seeding.ratings.services.name_links import (
    claimants_of,
    decisions_of,
    identifier,
    identity_of,
    imported_names,
)
from tournaments.errors import Refusal
from tournaments.likeness import name_key
from tournaments.models import Organisation, Player

State = Literal["similar", "namesakes", "identical", "confirmed", "rejected"]


@dataclass(frozen=True)
class PossibleMatch:
    """A player, a name in past results that may be theirs, and the events in which that name played."""

    player: Player
    past_name: str
    events: list[PastEvent]
    state: State

    @property
    def is_uncertain(self) -> bool:
        return self.state in ("similar", "namesakes")


def name_matches(
    organisation: Organisation, history: Iterable[PastEvent], among: Collection[int] | None = None
) -> list[PossibleMatch]:
    """Every link between a player (or those with ids `among`) and a past name, settled or not."""
    played: dict[str, list[PastEvent]] = defaultdict(list)
    spelt: dict[str, str] = {}
    for event in sorted(history, key=lambda event: event.date, reverse=True):
        for name in event.players:
            played[key := name_key(name)].append(event)
            spelt.setdefault(key, name)
    everyone = {player.pk: player for player in organisation.players.all()}
    players = {pk: player for pk, player in everyone.items() if among is None or pk in among}
    decisions = decisions_of(organisation.pk)
    claimants = claimants_of(((pk, player.name) for pk, player in everyone.items()), decisions)

    states: dict[tuple[int, str], State] = {}
    named = defaultdict(list)
    for pk, player in players.items():
        named[key := name_key(player.name)].append(pk)
        if pk in claimants.get(key, []):
            states[pk, key] = "identical" if len(claimants[key]) == 1 else "namesakes"
        elif any(
            decisions[other, key].automatic for other in claimants.get(key, []) if (other, key) in decisions
        ):
            # Nobody has said that the results are the earlier player's.
            states[pk, key] = "namesakes"
    for key, past in near_misses(named, [each for each in played if each not in claimants]):
        # Two names in one event are two people.
        if not {each.identity for each in played.get(key, [])} & {each.identity for each in played[past]}:
            states.update({(pk, past): "similar" for pk in named[key]})
    for pair, row in decisions.items():
        states[pair] = "identical" if row.automatic else "confirmed" if row.same else "rejected"
    return sorted(
        (
            PossibleMatch(players[pk], spelt[key], played[key], state)
            for (pk, key), state in states.items()
            if pk in players and key in played
        ),
        key=lambda match: (name_key(match.player.name), match.player.pk, match.past_name),
    )


def settle_names(organisation: Organisation, answers: Mapping[tuple[int, str], bool | None]) -> None:
    """For a player's id and a past name: True if they are one person, False if not, None to ask again."""
    owners: dict[str, int] = {}
    for (pk, name), same in answers.items():
        if same and owners.setdefault(name_key(name), pk) != pk:
            raise Refusal(_("The results of %(name)s can belong to only one player.") % {"name": name})
    with changing_records(organisation):
        if {pk for pk, _name in answers} - set(organisation.players.values_list("pk", flat=True)):
            raise Refusal(_("One of these players is no longer on record. Reload the page."))
        answered = {(pk, name_key(name)) for pk, name in answers}
        outdated = [
            row.pk
            for row in NameMatch.objects.filter(player__organisation=organisation)
            if (row.player_id, key := name_key(row.past_name)) in answered or (row.same and key in owners)
        ]
        NameMatch.objects.filter(pk__in=outdated).delete()
        NameMatch.objects.bulk_create(
            NameMatch(player_id=pk, past_name=name, same=same)
            for (pk, name), same in answers.items()
            if same is not None
        )


def keep_past_names(kept: Player, duplicate: Player, **rest: Any) -> None:
    """Receives `merging`. The past results that were either player's go to the one who is kept."""
    identify = identifier(kept.organisation_id)
    answers: dict[tuple[int, str], bool | None] = {}
    for name in {name_key(name): name for name in sorted(imported_names(kept.organisation_id))}.values():
        if identify(name) == identity_of(duplicate.pk):
            answers[kept.pk, name] = True
        elif identify(name) == identity_of(kept.pk):
            answers[duplicate.pk, name] = None
    if answers:
        settle_names(kept.organisation, answers)
