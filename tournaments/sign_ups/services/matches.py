"""Putting likely matches to the organiser, and acting on the answers."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.entries.services import entrants
from tournaments.entries.services.players import entries_of, merge_players, refuse_if_withheld
from tournaments.entries.services.waiting_list import move_up
from tournaments.errors import Refusal
from tournaments.likeness import NameIndex, likeness, name_key
from tournaments.messages import MessageType
from tournaments.models import Applicant, Entrant, Player, Tournament
from tournaments.services.club_records import keep_withheld
from tournaments.services.transactions import Actor, announce_big_change, changing
from tournaments.sign_ups.places import ACTIVE

KEPT_APART = MessageType("sign_up.someone_else", "%(name)s, who signed up, is someone new")

MOST_CANDIDATES = 5


@dataclass(frozen=True)
class LikelyMatch:
    applicant: Applicant
    candidates: list[Player]

    @property
    def same_email(self) -> list[Player]:
        email = self.applicant.player.email.casefold()
        return [each for each in self.candidates if email and each.email.casefold() == email]

    @property
    def likeliest(self) -> Player | None:
        """The one with the same name and email. A family shares an address, so that alone says little."""
        same = [each for each in self.same_email if name_key(each.name) == name_key(self.applicant.name)]
        return same[0] if len(same) == 1 else None


def _unchecked(tournament: Tournament) -> QuerySet[Applicant]:
    applicants = Applicant.objects.filter(sign_up__tournament=tournament, checked=False)
    return applicants.select_related("player", "sign_up")


def likely_matches(tournament: Tournament) -> list[LikelyMatch]:
    """Of two who signed up and are alike, it is the later one who is asked about."""
    waiting = list(_unchecked(tournament))
    if not waiting:
        return []
    known = tournament.organisation.players.exclude(pk__in=_unchecked(tournament).values("player"))
    index = NameIndex((player.name, player) for player in known)
    signed_up_with = dict(
        Applicant.objects.filter(sign_up__tournament=tournament).values_list("player", "sign_up")
    )
    found = []
    for each in waiting:
        alike = [player for player, _how in index.like(each.player.name)]
        # Two people on one form are two people, however alike their names.
        candidates = [
            player
            for player in dict.fromkeys(alike)
            if player != each.player and signed_up_with.get(player.pk) != each.sign_up_id
        ]
        if candidates:
            found.append(LikelyMatch(each, candidates[:MOST_CANDIDATES]))
        index.add(each.player.name, each.player)
    return found


def settle_matches(tournament: Tournament, actor: Actor, answers: Mapping[int, int | None]) -> list[str]:
    """By applicant's id, the player that they are, or None for someone new. Returns why any was refused."""
    offered = {each.applicant.pk: each.candidates for each in likely_matches(tournament)}
    if any(answers.values()):
        announce_big_change(_("Before matching sign-ups with known players"))
    refusals, became = [], dict[int, int]()
    for pk, player_id in sorted(answers.items()):
        try:
            with changing(tournament, actor) as change:
                applicant = _unchecked(tournament).filter(pk=pk).first()
                if applicant is None:
                    continue
                if player_id is None:
                    Applicant.objects.filter(pk=pk).update(checked=True)
                    change.record(KEPT_APART(name=applicant), entrants=[])
                    continue
                # The chosen record may itself have been merged, by an earlier answer.
                known = Player.objects.filter(pk=became.get(player_id, player_id)).first()
                if known is None or player_id not in [each.pk for each in offered.get(pk, [])]:
                    raise Refusal(_("The choices for %(name)s have changed.") % {"name": applicant})
                became |= _make_one(known, applicant.player, tournament, actor)
                move_up(change)
        except Refusal as refusal:
            refusals.append(str(refusal))
    return refusals


def _make_one(kept: Player, duplicate: Player, tournament: Tournament, actor: Actor) -> dict[int, int]:
    """Someone who is in an event twice keeps the better entry. Returns which records became which."""
    if kept == duplicate:
        return {}
    keep_withheld(tournament, actor.user, [kept])
    merges = [(kept, duplicate)]
    live = {"event__tournament": tournament, "status__in": ACTIVE}
    for entry in entries_of(duplicate).filter(**live):
        if twin := entries_of(kept).filter(event=entry.event, **live).exclude(pk=entry.pk).first():
            merges += _fold(twin, entry, (kept, duplicate), actor)
    for one, other in dict.fromkeys(merges):
        answered_for = list(other.applications.values_list("pk", flat=True))
        merge_players(one, other, actor)
        Applicant.objects.filter(pk__in=answered_for).update(checked=True)
    return {other.pk: one.pk for one, other in merges}


def _fold(
    one: Entrant, other: Entrant, same: Collection[Player], actor: Actor
) -> list[tuple[Player, Player]]:
    """Make one entry of two. If both name a partner, those are returned as one person too."""
    kept, dropped = sorted(
        [one, other],
        key=lambda each: (not each.seats.exists(), each.status != Entrant.Status.CONFIRMED, each.number),
    )
    partner, named = (next((p for p in each.players if p not in same), None) for each in (kept, dropped))
    if partner and named and partner != named and not likeness(named.name, partner.name):
        message = _("%(one)s and %(other)s name different partners. Withdraw one of the two entries first.")
        raise Refusal(message % {"one": kept, "other": dropped})
    merges = []
    if partner and named and partner != named:
        older, newer = sorted([partner, named], key=lambda player: player.pk)
        refuse_if_withheld(newer, actor)
        merges.append((older, newer))
    entrants.absorb(kept, dropped, actor, joining=None if partner else named)
    return merges
