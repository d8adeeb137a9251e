"""Nobody is entered twice in an event, or confirmed in two events that are played at once."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.models import Entrant, Event, Player, Tournament

_ACTIVE = (Entrant.Status.CONFIRMED, Entrant.Status.WAITLISTED)


def identity(record: Player | Entrant) -> Hashable:
    """A key that also serves for a record that is not saved yet."""
    return record.pk or ("new", id(record))


class Commitments:
    """Where each player is entered."""

    def __init__(self, entrants: Iterable[Entrant]) -> None:
        self._entries: defaultdict[Hashable, dict[Hashable, Entrant]] = defaultdict(dict)
        for entrant in entrants:
            self.add(entrant)

    @classmethod
    def of(cls, tournament: Tournament) -> "Commitments":
        return cls(Entrant.objects.filter(event__tournament=tournament).prefetch_related("event"))

    @classmethod
    def of_players_in(cls, tournament: Tournament, entrants: Iterable[Entrant]) -> "Commitments":
        """Only as much as it takes to check these entrants."""
        ids = {player.pk for each in entrants for player in each.players if player.pk}
        theirs = Entrant.objects.filter(Q(player__in=ids) | Q(partner__in=ids), event__tournament=tournament)
        return cls(theirs.prefetch_related("event"))

    def add(self, entrant: Entrant) -> None:
        """Add an entrant, or replace what was known of it."""
        for player in entrant.players:
            self._entries[identity(player)][identity(entrant)] = entrant

    def check(self, entrant: Entrant) -> None:
        if entrant.partner and identity(entrant.partner) == identity(entrant.player):
            raise Refusal(_("A team needs two different players."), field="partner")
        for field, player in zip(("player", "partner"), entrant.players, strict=False):
            for other in self._entries[identity(player)].values():
                if identity(other) != identity(entrant) and (clash := _clash(entrant, other)):
                    details = {"name": player, "event": other.event, "entrant": other}
                    raise Refusal(clash % details, field=field)


def _clash(entrant: Entrant, other: Entrant) -> str:
    if entrant.event_id == other.event_id:
        if entrant.status in _ACTIVE and other.status in _ACTIVE:
            return _("%(name)s is already in %(event)s, as %(entrant)s.")
    # Waiting for a place in one event while holding a place in another is no clash.
    elif (
        entrant.status == other.status == Entrant.Status.CONFIRMED
        and entrant.event.time_slot.casefold() == other.event.time_slot.casefold()
    ):
        return _("%(name)s is in %(event)s, which is played in the same time slot.")
    return ""


def check_entrant(entrant: Entrant) -> None:
    Commitments.of_players_in(entrant.event.tournament, [entrant]).check(entrant)


def check_time_slot(event: Event) -> None:
    """Refuse a time slot, set on `event` but perhaps not saved, in which one of its players is busy."""
    commitments = Commitments.of(event.tournament)
    for entrant in event.entrants.all():
        try:
            commitments.check(entrant)
        except Refusal as refusal:
            raise Refusal(str(refusal), field="time_slot") from None
