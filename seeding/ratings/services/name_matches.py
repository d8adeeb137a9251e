"""Deciding which players the names in imported results belong to."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from django.utils.translation import gettext as _

from seeding.models import ImportedResult, NameMatch
from seeding.ratings.engine.history import PastEvent
from seeding.ratings.engine.spellings import near_misses
from seeding.ratings.services.history import changing_records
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


def identity_of(player_id: int) -> str:
    """What the engines know a player by. No name has a key like it, since keys have no capitals."""
    return f"Player {player_id}"


def _decisions(organisation: Organisation) -> dict[tuple[int, str], bool]:
    rows = NameMatch.objects.filter(player__organisation=organisation)
    return {(row.player_id, name_key(row.past_name)): row.same for row in rows}


def _claimants(
    players: Iterable[tuple[int, str]], decisions: Mapping[tuple[int, str], bool]
) -> dict[str, list[int]]:
    """For each name, the player confirmed as having it, or else all of that name who are not ruled out."""
    claimants = defaultdict(list)
    for pk, name in players:
        if decisions.get((pk, key := name_key(name)), True):
            claimants[key].append(pk)
    return claimants | {key: [pk] for (pk, key), same in decisions.items() if same}


def identifier(organisation: Organisation, field: Collection[int]) -> Callable[[str], str]:
    """Turns a past name into an identity. Of namesakes, it takes the only one whose id is in `field`."""
    claimants = _claimants(organisation.players.values_list("pk", "name"), _decisions(organisation))

    def identify(name: str) -> str:
        key = name_key(name)
        found = claimants.get(key, [])
        found = [pk for pk in found if pk in field] if len(found) > 1 else found
        return identity_of(found[0]) if len(found) == 1 else key

    return identify


def imported_names(organisation: Organisation) -> set[str]:
    results = ImportedResult.objects.filter(past_event__source__organisation=organisation)
    return {name for pair in results.values_list("name", "partner").distinct() for name in pair if name}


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
    decisions = _decisions(organisation)
    claimants = _claimants(((pk, player.name) for pk, player in everyone.items()), decisions)

    states: dict[tuple[int, str], State] = {}
    named = defaultdict(list)
    for pk, player in players.items():
        named[key := name_key(player.name)].append(pk)
        if pk in claimants.get(key, []):
            states[pk, key] = "identical" if len(claimants[key]) == 1 else "namesakes"
    for key, past in near_misses(named, [each for each in played if each not in claimants]):
        # Two names in one event are two people.
        if not {each.identity for each in played.get(key, [])} & {each.identity for each in played[past]}:
            states.update({(pk, past): "similar" for pk in named[key]})
    states.update({pair: "confirmed" if same else "rejected" for pair, same in decisions.items()})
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
    identify = identifier(kept.organisation, ())
    answers: dict[tuple[int, str], bool | None] = {}
    for name in {name_key(name): name for name in sorted(imported_names(kept.organisation))}.values():
        if identify(name) == identity_of(duplicate.pk):
            answers[kept.pk, name] = True
        elif identify(name) == identity_of(kept.pk):
            answers[duplicate.pk, name] = None
    if answers:
        settle_names(kept.organisation, answers)
